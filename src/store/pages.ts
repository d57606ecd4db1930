import { setImmediate } from 'node:timers/promises';
import type { Entry, Store } from './store.ts';

const PAGE_SIZE = 64;
/** SQLite's calls are synchronous, so long reads pause after this many pages to let other places carry on. */
const PAGES_AT_ONCE = 16;

export const pageOf = (id: number): number => Math.floor(id / PAGE_SIZE);
export const pagesUpTo = (nextId: number): number[] => [...Array(Math.ceil(nextId / PAGE_SIZE)).keys()];

/** Records with rising ids, kept a page to a key: a write stays small and a full read stays quick. */
export class PagedList<T extends { id: number }> {
  constructor(
    private readonly store: Store,
    private readonly prefix: string,
  ) {}

  /** The records of these pages, in order and in batches. A missing page is empty. */
  async *read(pages: number[]): AsyncGenerator<T[]> {
    for (let start = 0; start < pages.length; start += PAGES_AT_ONCE) {
      if (start > 0) await setImmediate();
      const batch = await this.store.getMany<T[]>(this.#keys(pages.slice(start, start + PAGES_AT_ONCE)));
      yield batch.flatMap((page) => page ?? []);
    }
  }

  /** The writes that put and remove these records, for the caller to commit under its lock. */
  async changes(put: T[], remove: number[]): Promise<Entry[]> {
    const latest = new Map(put.map((record) => [record.id, record]));
    const touched = new Set([...latest.keys(), ...remove]);
    const pages = [...new Set([...touched].map(pageOf))];
    const stored = pages.length > 0 ? await this.store.getMany<T[]>(this.#keys(pages)) : [];
    return pages.map((page, index) => ({
      key: `${this.prefix}:${page}`,
      value: [
        ...(stored[index] ?? []).filter(({ id }) => !touched.has(id)),
        ...[...latest.values()].filter(({ id }) => pageOf(id) === page),
      ].sort((a, b) => a.id - b.id),
    }));
  }

  async delete(pages: number[]): Promise<void> {
    for (let start = 0; start < pages.length; start += PAGES_AT_ONCE) {
      await this.store.delete(this.#keys(pages.slice(start, start + PAGES_AT_ONCE)));
      await setImmediate();
    }
  }

  #keys(pages: number[]): string[] {
    return pages.map((page) => `${this.prefix}:${page}`);
  }
}
