import { isHazy } from '../memory/curve.ts';
import type { Recollection } from '../memory/recall/search.ts';
import { byCharacter, type NamedDays } from '../memory/records.ts';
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
  /** Data URLs, if pictures were shown: those that could be had. */
  images?: string[];
  premise?: string;
  reminders?: string[];
  /** Those being answered. */
  players: { name: string; description?: string; lastMet?: number; portrait?: string; story?: string }[];
  /** Best first. */
  recalled: Recollection[];
  /** The name under which a memory's player appears. */
  nameOf(recollection: Recollection): string;
}

/** Memories that go in ahead of the portrait and the story. */
const FIRST_MEMORIES = 3;

/** A plain list in the third person: small models copy tags and brackets into their replies, and mix up "you" and "I". */
export const notesHeading = (character: string): string => `Notes for ${character}`;

/** Writes as much as fits, the most needed first. Returns it with the memories that made it in. */
export function writeNotes(
  card: Card,
  spareFacets: Facet[],
  moment: Moment,
  tokens: number,
  countTokens: Ruler['countTokens'],
): { text: string; recalled: Recollection[] } {
  const heading = `${notesHeading(card.name)}:`;
  let left = tokens - countTokens(heading);
  const fits = (note: string) => {
    const size = countTokens(`\n- ${note}`);
    if (size > left) return false;
    left -= size;
    return true;
  };
  const fitting = (recollections: Recollection[]) =>
    recollections
      .map((recollection) => ({ recollection, note: describeMemory(recollection, card, moment) }))
      .filter(({ note }) => fits(note));

  const reminders = (moment.reminders ?? []).filter(fits);
  const premise = moment.premise ? [`The premise of this scene: ${quoted(moment.premise)}`].filter(fits) : [];
  const time = card.clock === 'real' ? describeTime(card, moment).filter(fits) : [];
  const best = fitting(moment.recalled.slice(0, FIRST_MEMORIES));
  const people = moment.players.flatMap(describePlayer).filter(fits);
  const facets = calledFor(spareFacets, moment.cue)
    .map((facet) => `A facet that may fit:\n${defuse(fillMacros(describeFacet(facet), card, 'the player'))}`)
    .filter(fits);
  const memories = [...best, ...fitting(moment.recalled.slice(FIRST_MEMORIES))];

  const oldestFirst = memories.toSorted(
    ({ recollection: { memory: a } }, { recollection: { memory: b } }) => a.at - b.at || a.id - b.id,
  );
  const notes = [
    ...time,
    ...premise,
    ...facets,
    ...people,
    ...oldestFirst.map(({ note }) => note),
    ...reminders,
  ];
  return {
    text: notes.length > 0 ? [heading, ...notes].join('\n- ') : '',
    recalled: memories.map(({ recollection }) => recollection),
  };
}

function describeTime(card: Card, { now, calendar, players }: Moment): string[] {
  const reunions = players.flatMap(({ name, lastMet = now }) => {
    const days = calendar.day(lastMet) - calendar.day(now);
    return days < 0 ? [`${card.name} last spoke with ${name} ${daysFromNow(days)}.`] : [];
  });
  return [`It is ${calendar.moment(now)}.`, ...reunions];
}

const describePlayer = ({ name, description, portrait, story }: Moment['players'][number]) => [
  ...(description ? [`${name} appears as: ${quoted(description)}`] : []),
  ...(portrait ? [`What ${name} is like: ${quoted(portrait)}`] : []),
  ...(story ? [`The story with ${name} so far: ${quoted(story)}`] : []),
];

function describeMemory(recollection: Recollection, card: Card, moment: Moment): string {
  const { bank, memory, passage, retention } = recollection;
  const player = moment.nameOf(recollection);
  const source = {
    episode: byCharacter(memory) ? `${card.name} told ${player}` : `${player} told ${card.name}`,
    fact: `${card.name} learnt from ${player}`,
    summary: `this happened with ${player}`,
  }[memory.kind];

  const [day, today] = [moment.calendar.day(memory.at), moment.calendar.day(moment.now)];
  const dated = card.clock === 'real';
  const named = memory.kind !== 'summary' && dated && day !== today ? (memory.days ?? []) : [];
  const asides = [
    ...named.filter(({ words }) => passage.includes(words)).flatMap((days) => explainDays(days, day, today)),
    ...(bank.currentOf(memory) ? ['this has since changed'] : []),
    ...(isHazy(retention) ? ['a hazy memory'] : []),
  ];
  const when = !dated ? 'Earlier' : day === today ? 'Earlier today' : `On ${withDistance(day, today)}`;
  return `${when}, ${source}: ${quoted(passage)}${asides.length > 0 ? ` (${asides.join('; ')})` : ''}`;
}

/** Models do date arithmetic badly, so "tomorrow" comes with the day that it meant. */
function explainDays({ words, first, last }: NamedDays, said: number, today: number): string[] {
  if (first === last && first === said) return [];
  const days =
    first === last ? withDistance(first, today) : `about ${dateOfDay(first)} to ${dateOfDay(last)}`;
  return [`${quoted(words)} meant ${days}`];
}

const withDistance = (day: number, today: number) => `${dateOfDay(day)}, ${daysFromNow(day - today)}`;

/** The facet whose title, situation and cues share the most words with what was said, if any does. */
function calledFor(facets: Facet[], cue: string): Facet[] {
  if (facets.length === 0) return [];
  const said = new Set(termsOf(cue));
  const fit = ({ title, situation, cues }: Facet) =>
    termsOf([title, situation, ...cues].join(' ')).filter((term) => said.has(term)).length;
  return facets
    .filter((facet) => fit(facet) > 0)
    .sort((a, b) => fit(b) - fit(a))
    .slice(0, 1);
}
