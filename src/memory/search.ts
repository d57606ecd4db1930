import type { Bank, Entry } from './bank.ts';
import type { Query } from './cue.ts';
import { retention } from './curve.ts';
import { rarity } from './keyword-index.ts';
import { passagesOf } from './passages.ts';
import type { Memory } from './records.ts';

export interface SearchOptions {
  now: number;
  limit: number;
  forgetfulness?: number;
  /** Leaves out what only stands near a match. */
  matchesOnly?: boolean;
  /** Messages that the prompt already holds. */
  exclude?: ReadonlySet<string>;
}

export interface Recollection {
  bank: Bank;
  memory: Memory;
  /** The part of it that matched best. */
  passage: string;
  retention: number;
  /** It matched the cue itself, and did not just stand near a match. */
  relevant: boolean;
  reasons: string[];
}

export function search(banks: Bank[], query: Query, options: SearchOptions): Recollection[] {
  const passages = banks.reduce((sum, { keywords }) => sum + keywords.passages, 0);
  const length = banks.reduce((sum, { keywords }) => sum + keywords.totalLength, 0) / passages;
  const found: { bank: Bank; entry: Entry; passage: number; score: number }[] = [];
  for (const bank of banks) {
    const scores = new Float32Array(bank.ownerOfPassage.length);
    for (const term of query.terms.keys()) {
      const weight = rarity(bank.keywords.frequency(term), passages);
      bank.keywords.each(term, length, (passage, prominence) => {
        scores[passage] = (scores[passage] ?? 0) + weight * prominence;
      });
    }
    for (const [passage, score] of scores.entries()) {
      const entry = bank.ownerOfPassage[passage];
      if (!entry || score === 0) continue;
      if (entry.memory.kind === 'episode' && entry.memory.messages.some((id) => options.exclude?.has(id)))
        continue;
      found.push({ bank, entry, passage, score });
    }
  }
  return found
    .sort((a, b) => b.score - a.score)
    .slice(0, options.limit)
    .map(({ bank, entry, passage }) => ({
      bank,
      memory: entry.memory,
      passage: passagesOf(entry.memory.text)[passage - entry.firstPassage] ?? '',
      retention: retention(entry.strength, options.now, options.forgetfulness),
      relevant: true,
      reasons: [],
    }));
}
