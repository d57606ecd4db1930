const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
/** A posting is one number, `passage * COUNTS + count`. No passage has room for a term this many times. */
const COUNTS = 2048;

const passageIn = (posting: number) => Math.floor(posting / COUNTS);

/**
 * BM25 over numbered passages. Recall needs every passage's score, with a term's weight
 * worked out across several banks, and search libraries offer neither.
 */
export class KeywordIndex {
  readonly #postings = new Map<string, number[]>();
  readonly #lengths: number[] = [];
  passages = 0;
  totalLength = 0;

  /** A rough size in memory. A script without spaces has many more terms for its length. */
  get bytes(): number {
    return this.#postings.size * 150 + this.totalLength * 10;
  }

  add(passage: number, terms: string[]): void {
    for (const term of terms) {
      const postings = this.#postings.get(term);
      const first = passage * COUNTS + 1;
      if (!postings) this.#postings.set(term, [first]);
      else if (passageIn(postings.at(-1) as number) === passage)
        postings.push((postings.pop() as number) + 1);
      else postings.push(first);
    }
    this.#lengths[passage] = terms.length;
    this.passages += 1;
    this.totalLength += terms.length;
  }

  remove(passage: number, terms: string[]): void {
    for (const term of new Set(terms)) {
      const postings = this.#postings.get(term) ?? [];
      const at = postings.findIndex((posting) => passageIn(posting) === passage);
      if (at >= 0) postings.splice(at, 1);
      if (postings.length === 0) this.#postings.delete(term);
    }
    this.passages -= 1;
    this.totalLength -= terms.length;
  }

  frequency(term: string): number {
    return this.#postings.get(term)?.length ?? 0;
  }

  /** Visits each passage that holds the term, with BM25's measure of how much it is about it. */
  each(term: string, averageLength: number, visit: (passage: number, prominence: number) => void): void {
    for (const posting of this.#postings.get(term) ?? []) {
      const passage = passageIn(posting);
      const count = posting % COUNTS;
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
