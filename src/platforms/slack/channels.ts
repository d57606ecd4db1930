import type { webApi } from '@slack/bolt';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { type Audience, type Place, qualify } from '../../runtime/platform.ts';
import { problemOf } from './errors.ts';
import { type Address, idOf } from './ids.ts';

type Info = NonNullable<webApi.ConversationsInfoResponse['channel']>;

/** What a message's event says of its channel. It is always current, but tells less than a look-up. */
export interface Hint {
  /** `channel`, `group`, `mpim` or `im`. */
  type?: string;
  external?: boolean;
}

const ANSWER_LIFE_MS = 60_000;

/** Finds out who can read a channel. A look-up that fails gives the answer that reveals least. */
export class Channels {
  readonly #answers = new LRUCache<string, { info: Info; at: number }>({ max: 10_000 });
  readonly #shared = new Set<string>();

  constructor(
    private readonly client: webApi.WebClient,
    private readonly team: string,
    private readonly log: Logger,
  ) {}

  /**
   * Slack allows about 50 look-ups a minute, but a channel can be made private or shared between two
   * messages. So a recent answer is used again only if a hint confirms it.
   */
  async place(address: Address, hint: Hint = {}, user?: string): Promise<Place> {
    // Slack sends an app the messages of no DM but its own.
    if (hint.type === 'im') return this.#placeOf(address, { kind: 'direct' });

    const { channel } = address;
    const info = this.#confirmed(channel, hint) ?? (await this.#lookUp(channel));
    // A private place reads the workspace's memories, so a failed look-up must not make a shared one private.
    if (hint.external || (info && isShared(info))) this.#shared.add(channel);
    else if (info) this.#shared.delete(channel);

    const place = this.#placeOf(address, this.#audience(channel, info, hint, user));
    return info ? place : { ...place, unsure: true };
  }

  #placeOf({ channel, thread }: Address, audience: Audience): Place {
    return {
      platform: 'slack',
      id: idOf(channel, thread),
      ...(thread && { parent: idOf(channel) }),
      server: qualify('slack', this.team),
      audience,
    };
  }

  #audience(channel: string, info: Info | undefined, hint: Hint, user?: string): Audience {
    if (info?.is_im && 'user' in info && info.user === user) return { kind: 'direct' };
    if (this.#shared.has(channel)) return { kind: 'outsiders', circle: idOf(channel) };
    const open = info && typeOf(info) === 'channel' && (hint.type ?? 'channel') === 'channel';
    return open ? { kind: 'server' } : { kind: 'private', circle: idOf(channel) };
  }

  #confirmed(channel: string, { type, external }: Hint): Info | undefined {
    const answer = this.#answers.get(channel);
    if (!answer || Date.now() - answer.at >= ANSWER_LIFE_MS) return undefined;
    const { info } = answer;
    return type === typeOf(info) && external === Boolean(info.is_ext_shared) ? info : undefined;
  }

  async #lookUp(channel: string): Promise<Info | undefined> {
    this.#answers.delete(channel);
    try {
      const { channel: info } = await this.client.conversations.info({ channel });
      if (info) this.#answers.set(channel, { info, at: Date.now() });
      return info;
    } catch (error) {
      this.log.warn(`A channel could not be looked up. ${problemOf(error).message}`);
      return undefined;
    }
  }
}

const isShared = (info: Info) => info.is_shared || info.is_ext_shared || info.is_pending_ext_shared;

/** The `channel_type` that the channel's events should have. */
function typeOf({ is_im, is_mpim, is_private }: Info): string {
  if (is_im) return 'im';
  if (is_mpim) return 'mpim';
  return is_private === false ? 'channel' : 'group';
}
