import type { Entry } from '../bank.ts';
import { byCharacter } from '../records.ts';
import type { Match } from './match.ts';
import { aboutNamedDay, saidOnNamedDay } from './signals.ts';

/** Similarity is a cue from one standard deviation up, and alone is never firm enough for the most faded memory. */
const MEANING = { least: 1, perDeviation: 0.3, most: 0.7 };
/** Shared words, counted in rare ones: enough to be relevant, and enough for the most faded memory unless asked for details. */
const WORDS = { relevant: 0.7, firm: 3 };
/** Of a short cue's words, this share is enough to be relevant. */
const RELEVANT_SHARE = 0.3;
/** How far a direct question, and a long and detailed cue, lower the bar for a faded memory. */
const EASES = { direct: 0.9, detail: 0.8 };

/** How firmly the cue points at a memory: not at all up to 0, and enough for any at 1. */
function firmness(entry: Entry, match: Match): number {
  const words =
    (match.words.held[entry.slot] as number) /
    match.field.terms.rareWord /
    (match.field.query.asks.details ? WORDS.relevant : WORDS.firm);
  const meaning = ((match.meaning[entry.slot] as number) - MEANING.least) * MEANING.perDeviation;
  return Math.max(words, Math.min(meaning, MEANING.most));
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

/** The more a memory has faded, the more firmly the cue must point at it, or at a relevant turn beside it. */
export function comesToMind(entry: Entry, match: Match, retention: number): boolean {
  const { direct, detail, asks } = match.field.query;
  const { memory, previous, next } = entry;
  const needed = (1 - retention) ** 2 * (direct ? 1 - EASES.direct : 1 - EASES.detail * detail ** 2);
  const brings = (other: Entry | undefined) =>
    other !== undefined && firmness(other, match) > needed && isRelevant(other, match);
  // A character's own old lines are long, and models repeat them, so they come back only when they are wanted.
  if (byCharacter(memory) && !asks.charactersWords) return brings(entry);
  return firmness(entry, match) > needed || brings(previous) || brings(next) || isSummoned(entry, match);
}

/** Whether a memory matches the cue better than something always does by chance. */
export const isRelevant = (entry: Entry, match: Match): boolean =>
  isAnchor(entry, match) || (match.meaning[entry.slot] as number) >= match.field.beyondChance;

/** Whether it does so on surer evidence than similarity alone. */
export function isAnchor(entry: Entry, match: Match): boolean {
  const { own, rareWord } = match.field.terms;
  return (
    (match.words.held[entry.slot] as number) >= Math.min(RELEVANT_SHARE * own, WORDS.relevant * rareWord) ||
    isSummoned(entry, match)
  );
}
