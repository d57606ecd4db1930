const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

/**
 * BM25 over numbered passages. Recall needs every passage's score, with a term's weight
 * worked out across several banks, and search libraries offer neither.
 */
export class KeywordIndex {
  /** For each term: passage, count, passage, count… */
  readonly #postings = new Map<string, number[]>();
  readonly #lengths: number[] = [];
  passages = 0;
  totalLength = 0;

  add(passage: number, terms: string[]): void {
    for (const term of terms) {
      const postings = this.#postings.get(term);
      if (!postings) this.#postings.set(term, [passage, 1]);
      else if (postings.at(-2) === passage) postings.push((postings.pop() ?? 0) + 1);
      else postings.push(passage, 1);
    }
    this.#lengths[passage] = terms.length;
    this.passages += 1;
    this.totalLength += terms.length;
  }

  remove(passage: number, terms: string[]): void {
    for (const term of new Set(terms)) {
      const postings = this.#postings.get(term) ?? [];
      const at = postings.findIndex((value, index) => index % 2 === 0 && value === passage);
      if (at >= 0) postings.splice(at, 2);
      if (postings.length === 0) this.#postings.delete(term);
    }
    this.passages -= 1;
    this.totalLength -= terms.length;
  }

  frequency(term: string): number {
    return (this.#postings.get(term)?.length ?? 0) / 2;
  }

  /** Visits each passage that holds the term, with BM25's measure of how much it is about it. */
  each(term: string, averageLength: number, visit: (passage: number, prominence: number) => void): void {
    const postings = this.#postings.get(term) ?? [];
    for (let index = 0; index < postings.length; index += 2) {
      const passage = postings[index] as number;
      const count = postings[index + 1] as number;
      const length = (this.#lengths[passage] as number) / averageLength;
      visit(
        passage,
        (count * (SATURATION + 1)) / (count + SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length)),
      );
    }
  }
}

/** BM25's weight for a term that this many of the passages hold. */
export const rarity = (frequency: number, passages: number): number =>
  Math.log(1 + (passages - frequency + 0.5) / (frequency + 0.5));
