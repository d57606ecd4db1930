import { Directory } from '../store/directory.ts';
import type { Store } from '../store/store.ts';
import type { Bank, Change } from './bank.ts';
import type { Banks } from './banks.ts';
import type { Episode, Memory } from './records.ts';
import { retraction } from './retraction.ts';

const placesOf = ({ place, parent }: Pick<Episode, 'place' | 'parent'>) =>
  parent ? [place, parent] : [place];

/** Takes things out of banks, and keeps the directories that say where they are. */
export class Eraser {
  readonly #banksOfMessage: Directory;

  /** `changed` is told of each bank that may now need upkeep. */
  constructor(
    store: Store,
    private readonly banks: Banks,
    private readonly changed: (bank: Bank) => Promise<void>,
  ) {
    this.#banksOfMessage = new Directory(store, 'message');
  }

  /** Call before an episode is stored, so that it can always be found again. */
  async list(bank: string, episode: Pick<Episode, 'place' | 'parent' | 'messages'>): Promise<void> {
    for (const place of placesOf(episode)) await this.banks.directory.add(place, bank);
    for (const message of episode.messages) await this.#banksOfMessage.add(message, bank);
  }

  async banksHolding(messages: string[]): Promise<string[]> {
    return [...new Set((await this.#banksOfMessage.listMany(messages)).flat())];
  }

  /** Erases messages, and the replies to them, from every bank. */
  async retract(messages: string[]): Promise<void> {
    const wanted = (id: string) => messages.includes(id);
    for (const id of await this.banksHolding(messages)) {
      const gone = await this.remove(id, (bank) =>
        bank
          .all('episode')
          .filter((episode) => episode.messages.some(wanted) || episode.answers?.some(wanted)),
      );
      // A reply to several people is in each one's bank.
      const replies = gone.flatMap((episode) => episode.messages).filter((message) => !wanted(message));
      if (replies.length > 0) await this.retract(replies);
    }
  }

  async rewrite(message: string, edit: (episode: Episode, bank: Bank) => Episode): Promise<void> {
    for (const id of await this.#banksOfMessage.list(message)) {
      const bank = await this.banks.change(id, (bank) => {
        const before = bank.all('episode').find((episode) => episode.messages.includes(message));
        const after = before && edit(before, bank);
        return before && after && after.text !== before.text ? retraction(bank, [before], after) : undefined;
      });
      if (bank) await this.changed(bank);
    }
  }

  /** Removes the chosen memories from one bank, by default with all built on them. Returns the episodes among them. */
  async remove(
    id: string,
    choose: (bank: Bank) => Memory[],
    how: (bank: Bank, gone: Memory[]) => Change = retraction,
  ): Promise<Episode[]> {
    let gone: Memory[] = [];
    const bank = await this.banks.change(id, (bank) => {
      gone = choose(bank);
      return gone.length > 0 ? how(bank, gone) : undefined;
    });
    const episodes = gone.filter((memory) => memory.kind === 'episode');
    await this.#unlist(id, episodes);
    if (bank) await this.changed(bank);
    return episodes;
  }

  async wipe(id: string): Promise<void> {
    await this.banks.wipe(id, async (episodes) => {
      const replies = episodes.flatMap((episode) => (episode.by === 'character' ? episode.messages : []));
      const shared = await this.#alsoHeldElsewhere(id, replies);
      if (shared.length > 0) await this.retract(shared);
      await this.#unlist(id, episodes);
      for (const place of new Set(episodes.flatMap(placesOf))) await this.banks.directory.remove(place, id);
    });
  }

  async #alsoHeldElsewhere(bank: string, messages: string[]): Promise<string[]> {
    const holders = await this.#banksOfMessage.listMany(messages);
    return messages.filter((_, index) => holders[index]?.some((other) => other !== bank));
  }

  async #unlist(bank: string, episodes: Episode[]): Promise<void> {
    const messages = episodes.flatMap((episode) => episode.messages);
    const shared = new Set(await this.#alsoHeldElsewhere(bank, messages));
    await this.#banksOfMessage.drop(messages.filter((message) => !shared.has(message)));
    for (const message of shared) await this.#banksOfMessage.remove(message, bank);
  }
}
