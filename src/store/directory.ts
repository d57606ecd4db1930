import { digest, type Store } from './store.ts';

/**
 * Lists of ids by owner, so that nothing has to scan the store. An id is added before the data that it
 * points to and removed after it: a listed id may lead nowhere, but no data goes unlisted.
 */
export class Directory {
  constructor(
    private readonly store: Store,
    private readonly name: string,
  ) {}

  async list(owner: string): Promise<string[]> {
    return (await this.store.get<string[]>(this.#key(owner))) ?? [];
  }

  async listMany(owners: string[]): Promise<string[][]> {
    const lists = await this.store.getMany<string[]>(owners.map((owner) => this.#key(owner)));
    return lists.map((ids) => ids ?? []);
  }

  async add(owner: string, id: string): Promise<void> {
    await this.store.update<string[]>(this.#key(owner), (ids = []) =>
      ids.includes(id) ? ids : [...ids, id],
    );
  }

  async remove(owner: string, id: string): Promise<void> {
    await this.store.update<string[]>(this.#key(owner), (ids) => {
      if (!ids?.includes(id)) return ids;
      return ids.length > 1 ? ids.filter((other) => other !== id) : undefined;
    });
  }

  /** Drops these owners' lists whole, in one write. */
  drop(owners: string[]): Promise<void> {
    return this.store.delete(owners.map((owner) => this.#key(owner)));
  }

  #key(owner: string): string {
    return `${this.name}:${digest(owner)}`;
  }
}
