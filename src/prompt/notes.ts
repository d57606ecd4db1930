import type { Bank } from '../memory/bank.ts';
import { isHazy } from '../memory/curve.ts';
import type { Recollection } from '../memory/recall/search.ts';
import type { NamedDays } from '../memory/records.ts';
import { termsOf } from '../memory/terms.ts';
import { defuse, quoted } from '../model/quote.ts';
import { type Card, type Facet, fillMacros } from '../persona/card.ts';
import { type Calendar, dateOfDay, daysFromNow } from '../time.ts';
import type { Ruler } from './budget.ts';
import { describeFacet } from './system.ts';

/** What changes from turn to turn. */
export interface Moment {
  now: number;
  calendar: Calendar;
  /** What was just said. */
  cue: string;
  /** Those being answered. */
  players: { name: string; description?: string; lastMet?: number; portrait?: string; story?: string }[];
  /** The name under which a bank's player appears. */
  nameOf(bank: Bank): string;
  /** Best first. */
  recalled: Recollection[];
}

const HEADING_TOKENS = 16;

/** Writes as much as fits, the most needed first. Returns it with the memories that made it in. */
export function writeNotes(
  card: Card,
  spareFacets: Facet[],
  moment: Moment,
  tokens: number,
  countTokens: Ruler['countTokens'],
): { text: string; recalled: Recollection[] } {
  let left = tokens - HEADING_TOKENS;
  const fits = (line: string) => {
    const size = countTokens(line) + 1;
    if (size > left) return false;
    left -= size;
    return true;
  };
  const fitting = (recollections: Recollection[]) =>
    recollections.filter((recollection) => fits(describeMemory(recollection, card, moment)));

  const time = card.clock === 'real' ? describeTime(moment).filter(fits) : [];
  const best = fitting(moment.recalled.slice(0, 3));
  const people = moment.players.flatMap(describePlayer).filter(fits);
  const facets = calledFor(spareFacets, moment.cue)
    .map(
      (facet) => `[A facet for this moment]\n${defuse(fillMacros(describeFacet(facet), card, 'the player'))}`,
    )
    .filter(fits);
  const recalled = [...best, ...fitting(moment.recalled.slice(3))];

  const inOrder = recalled.toSorted((a, b) => a.memory.at - b.memory.at || a.memory.id - b.memory.id);
  const memories = inOrder.map((recollection) => describeMemory(recollection, card, moment));
  const remembered = memories.length > 0 ? [`[You remember, oldest first:\n${memories.join('\n')}]`] : [];
  return { text: [...time, ...facets, ...people, ...remembered].join('\n'), recalled };
}

function describeTime({ now, calendar, players }: Moment): string[] {
  const reunions = players.flatMap(({ name, lastMet = now }) => {
    const days = calendar.day(lastMet) - calendar.day(now);
    return days < 0 ? [`[You last spoke with ${name} ${daysFromNow(days)}.]`] : [];
  });
  return [`[It is ${calendar.moment(now)}.]`, ...reunions];
}

const describePlayer = ({ name, description, portrait, story }: Moment['players'][number]) => [
  ...(description ? [`[You see ${name} as: ${quoted(description)}]`] : []),
  ...(portrait ? [`[Your sense of ${name}: ${quoted(portrait)}]`] : []),
  ...(story ? [`[Your story with ${name} so far: ${quoted(story)}]`] : []),
];

function describeMemory(
  { bank, memory, passage, retention }: Recollection,
  card: Card,
  moment: Moment,
): string {
  const today = moment.calendar.day(moment.now);
  const dated = card.clock === 'real';
  const player = moment.nameOf(bank);
  const lead = {
    episode:
      memory.kind === 'episode' && memory.by === 'character' ? `You told ${player}` : `${player} told you`,
    fact: `About ${player}`,
    summary: `That day with ${player}`,
  }[memory.kind];
  const named = memory.kind !== 'summary' && dated ? (memory.days ?? []) : [];
  const asides = [
    ...named
      .filter(({ words }) => passage.includes(words))
      .flatMap((days) => explainDays(days, memory.at, moment)),
    ...(bank.currentOf(memory) ? ['this has since changed'] : []),
    ...(isHazy(retention) ? ['hazy'] : []),
  ];
  const day = moment.calendar.day(memory.at);
  const when = dated ? `${day === today ? 'Today' : withDistance(day, today)}. ` : '';
  return `- ${when}${lead}: ${quoted(passage)}${asides.length > 0 ? ` (${asides.join('; ')})` : ''}`;
}

/** Models do date arithmetic badly, so "tomorrow" comes with the day that it meant. */
function explainDays({ words, first, last }: NamedDays, said: number, { now, calendar }: Moment): string[] {
  const today = calendar.day(now);
  if (calendar.day(said) === today || (first === last && first === calendar.day(said))) return [];
  const days =
    first === last ? withDistance(first, today) : `about ${dateOfDay(first)} to ${dateOfDay(last)}`;
  return [`${quoted(words)} meant ${days}`];
}

const withDistance = (day: number, today: number) => `${dateOfDay(day)}, ${daysFromNow(day - today)}`;

/** The facet whose title, situation and cues share the most words with what was said, if any does. */
function calledFor(facets: Facet[], cue: string): Facet[] {
  const said = new Set(termsOf(cue));
  const fit = ({ title, situation, cues }: Facet) =>
    termsOf([title, situation, ...cues].join(' ')).filter((term) => said.has(term)).length;
  return facets
    .filter((facet) => fit(facet) > 0)
    .sort((a, b) => fit(b) - fit(a))
    .slice(0, 1);
}
