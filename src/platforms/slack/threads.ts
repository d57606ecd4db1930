import type { webApi } from '@slack/bolt';
import { LRUCache } from 'lru-cache';
import type { Id, Place } from '../../runtime/platform.ts';
import { throwProblem } from './errors.ts';
import { type Address, addressOf, idOf } from './ids.ts';
import { renderPlain } from './rich-text.ts';

/** Marks a title in Slack itself, so that it is still known for one after a restart. */
const TITLE_BLOCK_ID = 'title';

/** A Slack thread is only the replies under a message, so what is known of it comes from that head. */
export class Threads {
  readonly #titled = new LRUCache<Id, boolean>({ max: 10_000 });

  constructor(private readonly client: webApi.WebClient) {}

  async open(place: Place, title: string): Promise<Place | undefined> {
    const { channel, thread } = addressOf(place.id);
    if (thread) return undefined;
    const { text, blocks } = renderPlain(title.trim() || 'Untitled');
    const { ts } = await this.client.chat
      .postMessage({
        channel,
        text,
        blocks: blocks.map((block) => ({ ...block, block_id: TITLE_BLOCK_ID })),
        unfurl_links: false,
        unfurl_media: false,
      })
      .catch(throwProblem);
    this.#titled.set(idOf(channel, ts), true);
    return { ...place, id: idOf(channel, ts), parent: place.id };
  }

  /** Whether `open` made this thread. Writing under a title is not a reply to Offbook. */
  async isTitled(address: Address): Promise<boolean> {
    const id = idOf(address.channel, address.thread);
    if (!this.#titled.has(id)) {
      const head = await this.#head(address);
      if (head) this.#titled.set(id, head.blocks?.[0]?.block_id === TITLE_BLOCK_ID);
    }
    return this.#titled.get(id) ?? false;
  }

  async hasReplies(address: Address): Promise<boolean> {
    return Boolean((await this.#head(address))?.reply_count);
  }

  async #head({ channel, thread }: Address) {
    if (!thread) return undefined;
    const page = await this.client.conversations
      .replies({ channel, ts: thread, limit: 1 })
      .catch(() => undefined);
    return page?.messages?.[0];
  }
}
