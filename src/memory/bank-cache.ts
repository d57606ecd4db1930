import { LRUCache } from 'lru-cache';
import type { Bank } from './bank.ts';

const MEGABYTE = 2 ** 20;
/** About 200 memories, which load again in a few milliseconds. */
const SMALL_BANK_BYTES = MEGABYTE / 2;
const SHARE_OF_SMALL_BANKS = 1 / 8;
/** A turn in a group may search this many, and would load them again each time, so they stay however large they are. */
const FEWEST_KEPT = 8;

function roomFor(bytes: number): LRUCache<string, Bank> {
  const sizeCalculation = (bank: Bank) => Math.min(bank.bytes, bytes / FEWEST_KEPT);
  return new LRUCache({ maxSize: bytes, sizeCalculation });
}

/** The banks last used. Small ones are kept apart, so that a crowd never pushes out one that is slow to load. */
export class BankCache {
  readonly #small: LRUCache<string, Bank>;
  readonly #large: LRUCache<string, Bank>;

  constructor(megabytes = 64) {
    this.#small = roomFor(megabytes * MEGABYTE * SHARE_OF_SMALL_BANKS);
    this.#large = roomFor(megabytes * MEGABYTE * (1 - SHARE_OF_SMALL_BANKS));
  }

  get(id: string): Bank | undefined {
    return this.#small.get(id) ?? this.#large.get(id);
  }

  /** Also measures the bank anew. */
  keep(bank: Bank): void {
    this.drop(bank.id);
    (bank.bytes < SMALL_BANK_BYTES ? this.#small : this.#large).set(bank.id, bank);
  }

  drop(id: string): void {
    this.#small.delete(id);
    this.#large.delete(id);
  }
}
