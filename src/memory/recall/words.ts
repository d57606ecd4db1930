import type { Bank, Entry } from '../bank.ts';
import { rarity } from '../keyword-index.ts';
import type { Query } from './cue.ts';

/** A long message is searched by its most telling words. */
const MOST_TERMS = 64;
/** A small bank cannot tell a rare word from a common one, so it is read as part of a larger one. */
const UNSEEN_PASSAGES = 20;
const RARITY_POWER = 1.2;
/** A word's score carries this many turns, losing a share at each. Answers come after questions, so it carries on further. */
const SPREAD = { turns: 3, back: 0.5, on: 0.7 };

/** The weights of a query's terms, worked out across all the banks as if they were one. */
export interface Terms {
  weights: Map<string, number>;
  /** Of the terms that some memory holds, and of those in the cue itself. */
  known: number;
  own: number;
  /** Of a word that only one passage holds. */
  rareWord: number;
  averageLength: number;
}

export interface WordMatch {
  /** BM25, by passage. */
  passages: Float32Array;
  /** By slot: the weight of the terms that a memory holds. */
  held: Float32Array;
  /** By slot: each term counts where it stands nearest, so a question and its answer add up. */
  nearby: Float32Array;
  /** By sitting. */
  sittings: Float32Array;
}

export const sum = <Item>(items: Item[], amount: (item: Item) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

export function weighTerms(banks: Bank[], query: Query): Terms {
  const passages = sum(banks, ({ keywords }) => keywords.passages);
  const weigh = (frequency: number) =>
    rarity(Math.max(frequency, 1), passages + UNSEEN_PASSAGES) ** RARITY_POWER;
  const terms = [...query.terms].map(([term, share]) => {
    const frequency = sum(banks, ({ keywords }) => keywords.frequency(term));
    return { term, frequency, weight: share * weigh(frequency) };
  });
  const known = terms
    .filter(({ frequency }) => frequency > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_TERMS);
  return {
    weights: new Map(known.map(({ term, weight }) => [term, weight])),
    known: sum(known, ({ weight }) => weight) || 1,
    own: Math.max(
      sum(terms, ({ term, weight }) => (query.own.has(term) ? weight : 0)),
      1,
    ),
    rareWord: weigh(1),
    averageLength: sum(banks, ({ keywords }) => keywords.totalLength) / passages,
  };
}

export function matchWords(bank: Bank, { weights, averageLength }: Terms): WordMatch {
  const passages = new Float32Array(bank.ownerOfPassage.length);
  const held = new BestPerTerm(bank.slots);
  const nearby = new BestPerTerm(bank.slots);
  const sittings = new BestPerTerm(bank.sittings);
  for (const [term, weight] of weights) {
    bank.keywords.each(term, averageLength, (passage, prominence) => {
      const entry = bank.ownerOfPassage[passage] as Entry;
      const score = weight * prominence;
      passages[passage] = (passages[passage] as number) + score;
      held.offer(entry.slot, weight);
      sittings.offer(entry.sitting, score);
      spread(nearby, entry, score);
    });
    for (const tally of [held, nearby, sittings]) tally.nextTerm();
  }
  return { passages, held: held.totals, nearby: nearby.totals, sittings: sittings.totals };
}

function spread(nearby: BestPerTerm, entry: Entry, score: number): void {
  nearby.offer(entry.slot, score);
  let { previous, next } = entry;
  for (let turn = 1, back = score, on = score; turn <= SPREAD.turns; turn++) {
    back *= SPREAD.back;
    on *= SPREAD.on;
    if (previous) nearby.offer(previous.slot, back);
    if (next) nearby.offer(next.slot, on);
    previous = previous?.previous;
    next = next?.next;
  }
}

/** Adds up, over terms, the best score that each term offered. */
class BestPerTerm {
  readonly totals: Float32Array;
  readonly #best: Float32Array;

  constructor(size: number) {
    this.totals = new Float32Array(size);
    this.#best = new Float32Array(size);
  }

  offer(index: number, score: number): void {
    const gain = score - (this.#best[index] as number);
    if (gain <= 0) return;
    this.#best[index] = score;
    this.totals[index] = (this.totals[index] as number) + gain;
  }

  nextTerm(): void {
    this.#best.fill(0);
  }
}
