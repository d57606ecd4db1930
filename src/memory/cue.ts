import type { Logger } from 'pino';
import type { Embedder } from '../model/model.ts';
import type { Calendar } from '../time.ts';
import { termsOf } from './terms.ts';

/** What was just said. */
export interface Cue {
  text: string;
  /** The turns before it, oldest first. */
  before?: string[];
  /** Who said it. */
  speaker?: string;
}

/** A cue, ready for search. */
export interface Query {
  terms: Map<string, number>;
  vector?: Float32Array;
}

export class CueReader {
  constructor(
    private readonly embedder: Embedder | undefined,
    readonly calendar: Calendar,
    private readonly log: Logger,
  ) {}

  async read({ text }: Cue, _now: number): Promise<Query | undefined> {
    const terms = new Map(termsOf(text).map((term) => [term, 1]));
    if (terms.size === 0) return undefined;
    const vectors = this.embedder?.covers(text)
      ? await this.embedder
          .embed([text], 'query')
          .catch((err) => this.log.warn({ err }, 'Recall went by keywords'))
      : undefined;
    return { terms, vector: vectors?.[0] };
  }
}
