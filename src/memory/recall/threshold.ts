import type { Entry } from '../bank.ts';
import type { Match } from './match.ts';
import { aboutNamedDay, saidOnNamedDay } from './signals.ts';

/** Similarity, in standard deviations: the least that is a cue at all, and enough for the most faded memory. */
const MEANING = { least: 1, firm: 4.5 };
/** Shared words, counted in rare ones: enough to be relevant, and enough for the most faded memory. */
const WORDS = { relevant: 1.5, firm: 2.5 };
/** Of a short cue's words, this share is enough to be relevant. */
const RELEVANT_SHARE = 0.2;
/** How far a direct question, and a long and detailed cue, lower the bar for a faded memory. */
const EASES = { direct: 0.9, detail: 0.7 };

/** How firmly the cue points at a memory: not at all up to 0, and enough for any at 1. */
function firmness(entry: Entry | undefined, match: Match): number {
  if (!entry) return 0;
  const words = (match.words.held[entry.slot] as number) / match.field.terms.rareWord / WORDS.firm;
  const meaning = ((match.meaning[entry.slot] as number) - MEANING.least) / (MEANING.firm - MEANING.least);
  return Math.max(words, meaning);
}

/** By an association, or by its date. */
function isSummoned(entry: Entry, match: Match): boolean {
  const { query } = match.field;
  if (match.associated.has(entry)) return true;
  return (
    query.days.length > 0 &&
    ((query.direct && saidOnNamedDay(entry.memory, query)) || aboutNamedDay(entry.memory, query))
  );
}

/** The more a memory has faded, the more firmly the cue must point at it or at a turn beside it. */
export function comesToMind(entry: Entry, match: Match, retention: number): boolean {
  const { direct, detail } = match.field.query;
  const needed = (1 - retention) ** 2 * (direct ? 1 - EASES.direct : 1 - EASES.detail * detail);
  const firmest = Math.max(
    firmness(entry, match),
    firmness(entry.previous, match),
    firmness(entry.next, match),
  );
  return firmest > needed || isSummoned(entry, match);
}

/** Whether a memory matches the cue better than something always does by chance. */
export function isRelevant(entry: Entry, match: Match): boolean {
  const { terms, beyondChance } = match.field;
  return (
    (match.words.held[entry.slot] as number) >=
      Math.min(RELEVANT_SHARE * terms.all, WORDS.relevant * terms.rareWord) ||
    (match.meaning[entry.slot] as number) >= beyondChance ||
    isSummoned(entry, match)
  );
}
