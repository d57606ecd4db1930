import type { webApi } from '@slack/bolt';
import type { Logger } from 'pino';
import { Lanes } from '../../lanes.ts';
import { Problem } from '../../problem.ts';
import {
  type Draft,
  type Id,
  nativeId,
  type Person,
  type Place,
  type Speaker,
} from '../../runtime/platform.ts';
import { splitMarkdown } from '../split.ts';
import { problemOf, refusalOf, throwProblem } from './errors.ts';
import { type Address, addressOf, idOf, messageAt } from './ids.ts';
import { render, TEXT_LIMIT } from './rich-text.ts';

/** Slack drops a status after two minutes. */
const STATUS_REFRESH_MS = 90_000;

const WITHDRAWN = '*This reply was withdrawn.*';

type Look = { username?: string } & ({ icon_url: string } | { icon_emoji?: string });

/** Puts replies and notes on screen, and takes them off again. */
export class Outbox {
  readonly #statuses = new Lanes();

  constructor(
    private readonly client: webApi.WebClient,
    private readonly log: Logger,
  ) {}

  draft(place: Place, speaker: Speaker): Draft {
    const address = addressOf(place.id);
    const look = lookOf(speaker);
    const stopWorking = this.#showWorking(address, look);
    const unfinished: Id[] = [];
    let posting: Promise<Id[]> | undefined;

    const send = async (text: string) => {
      const parts = splitMarkdown(text, TEXT_LIMIT);
      if (parts.length === 0) throw new Problem('The reply was empty.');
      for (const part of parts) unfinished.push(await this.#post(address, part, look));
      return unfinished.splice(0);
    };
    return {
      // An edit can cost a post its character's name, so a reply is not streamed.
      show() {},
      post(text) {
        posting ??= send(text).finally(() => void stopWorking());
        return posting;
      },
      discard: async () => {
        await Promise.allSettled([stopWorking(), posting]);
        await this.withdraw(unfinished.splice(0)).catch((problem) => this.log.warn(problem.message));
      },
    };
  }

  /** Tries every message before it reports a failure. */
  async withdraw(messages: Id[]): Promise<void> {
    const outcomes = await Promise.allSettled(messages.map((message) => this.#takeBack(message)));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throwProblem(outcome.reason);
  }

  async notify(place: Place, text: string, to?: Person): Promise<void> {
    const address = addressOf(place.id);
    const thread_ts = to && (await this.#hasReplies(address)) ? address.thread : undefined;
    for (const part of splitMarkdown(text, TEXT_LIMIT)) {
      if (to) {
        const whisper = { channel: address.channel, thread_ts, user: nativeId(to.id), ...render(part) };
        await this.client.chat.postEphemeral(whisper).catch(throwProblem);
      } else {
        await this.#post(address, part, {});
      }
    }
  }

  async #post({ channel, thread }: Address, markdown: string, look: Look): Promise<Id> {
    const message = { ...render(markdown), ...look, unfurl_links: false, unfurl_media: false };
    const { ts } = await this.client.chat
      .postMessage({ channel, thread_ts: thread, ...message })
      .catch(throwProblem);
    return idOf(channel, ts);
  }

  async #takeBack(message: Id): Promise<void> {
    try {
      await this.client.chat.delete(messageAt(message));
    } catch (error) {
      if (refusalOf(error) === 'message_not_found') return;
      // Slack may refuse to delete a post that was made under another name.
      await this.client.chat.update({ ...messageAt(message), ...render(WITHDRAWN) });
    }
  }

  /** Slack accepts an ephemeral message in a thread with no replies yet, and never shows it. */
  async #hasReplies({ channel, thread }: Address): Promise<boolean> {
    if (!thread) return false;
    const page = await this.client.conversations
      .replies({ channel, ts: thread, limit: 1 })
      .catch(() => undefined);
    return Boolean(page?.messages?.[0]?.reply_count);
  }

  /** Returns the way to stop. Only a thread has a status, and a reply does not depend on it. */
  #showWorking({ channel, thread }: Address, look: Look): () => Promise<unknown> {
    if (!thread) return async () => {};
    const set = (status: string) =>
      this.#statuses.run(idOf(channel, thread), () =>
        this.client.assistant.threads
          .setStatus({ channel_id: channel, thread_ts: thread, status, ...look })
          .catch((error) => this.log.debug(`No status was shown. ${problemOf(error).message}`)),
      );
    const show = () => void set('is typing…');
    const refresh = setInterval(show, STATUS_REFRESH_MS).unref();
    show();

    let cleared: Promise<unknown> | undefined;
    return () => {
      clearInterval(refresh);
      cleared ??= set('');
      return cleared;
    };
  }
}

function lookOf({ name, avatar, emoji }: Speaker): Look {
  const username = [...name].slice(0, 80).join('');
  if (avatar && 'url' in avatar) return { username, icon_url: avatar.url };
  return { username, icon_emoji: emoji && `:${emoji}:` };
}
