import type { Bank } from '../bank.ts';
import type { Query } from './cue.ts';
import { sum } from './words.ts';

/** What all passages have in common says nothing about any of them, so this much of it is taken off the query. */
const CENTRING = 0.6;

/** For each bank, by passage: how many standard deviations its similarity stands above the usual. 0 with no vector. */
export function matchMeaning(banks: Bank[], { meaning }: Query): Float32Array[] {
  if (!meaning) return banks.map(({ ownerOfPassage }) => new Float32Array(ownerOfPassage.length));
  const { vector, background } = meaning;
  const totals = [
    ...background,
    ...banks.map(({ vectors }) => vectors.total).filter(({ length }) => length === vector.length),
  ];
  const share = CENTRING / (background.length + sum(banks, ({ vectors }) => vectors.count));
  const centred = Float32Array.from(vector);
  for (const total of totals) {
    for (let index = 0; index < total.length; index++)
      centred[index] = (centred[index] as number) - share * (total[index] as number);
  }

  const similarities = banks.map(({ vectors, ownerOfPassage }) =>
    vectors.similarities(centred, ownerOfPassage.length),
  );
  const unrelated = Float32Array.from(background, (other) =>
    other.reduce((dot, value, index) => dot + value * (centred[index] as number), 0),
  );
  const { mean, deviation } = distributionOf([unrelated, ...similarities]);
  for (const values of similarities) {
    for (let index = 0; index < values.length; index++)
      values[index] = ((values[index] as number) - mean) / deviation || 0;
  }
  return similarities;
}

function distributionOf(lists: Float32Array[]): { mean: number; deviation: number } {
  let [count, total, squares] = [0, 0, 0];
  for (const values of lists) {
    for (let index = 0; index < values.length; index++) {
      const value = values[index] as number;
      if (Number.isNaN(value)) continue;
      count += 1;
      total += value;
      squares += value * value;
    }
  }
  const mean = total / count;
  return { mean, deviation: Math.sqrt(squares / count - mean * mean) };
}
