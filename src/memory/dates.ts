import type { ParsedComponents, ParsedResult } from 'chrono-node';
import { casual as english } from 'chrono-node/en';
import { casual as japanese } from 'chrono-node/ja';
import { casual as chinese } from 'chrono-node/zh';
import { type Calendar, DAY } from '../time.ts';
import type { NamedDays } from './records.ts';

const MOST_DATES = 4;
/** Parses that name no day, or are more often ordinary words: "for 3 days", "sat", "march on", "3/4". */
const NOT_A_DATE = /^(for |within )|^(now|march|may|[\d/.-]{1,5})$|hour|min|sec/;

/** The days that a text names, as they were meant at the time. Chrono reads them; this says how wide they are. */
export function namedDays(text: string, at: number, calendar: Calendar): NamedDays[] {
  const parser = /\p{sc=Hiragana}/u.test(text) ? japanese : /\p{sc=Han}/u.test(text) ? chinese : english;
  // Some of chrono's parsers ignore its time zone option, so it gets noon of the local day as the system's own time.
  const reference = new Date(`${calendar.wallClock(at).toISOString().slice(0, 10)}T12:00`);
  return parser
    .parse(text, reference)
    .filter(({ text: words, start }) => !NOT_A_DATE.test(words) && isDefinite(words, start))
    .slice(0, MOST_DATES)
    .map((result) => ({ words: result.text, ...span(result) }));
}

/** A bare weekday may be the last one or the next, and a time of day says nothing of the date. */
const isDefinite = (words: string, start: ParsedComponents) =>
  start.isCertain('month') || start.isCertain('year') || /last|next|past|tonight|前の|次の/i.test(words);

function span({ text, start, end }: ParsedResult): { first: number; last: number } {
  const [year, month] = [start.get('year') ?? 0, (start.get('month') ?? 1) - 1];
  const day = dayOf(start);
  if (end) return { first: day, last: dayOf(end) };
  if (/weekend/i.test(text))
    return {
      first: day - (start.get('weekday') === 0 ? 1 : 0),
      last: day + (start.get('weekday') === 0 ? 0 : 1),
    };
  if (/week|few/i.test(text) && !/[a-z]day/i.test(text)) return { first: day - 3, last: day + 3 };
  if (start.isCertain('day') || start.isCertain('weekday') || /night/i.test(text))
    return { first: day, last: day };
  if (start.isCertain('month'))
    return { first: Date.UTC(year, month) / DAY, last: Date.UTC(year, month + 1, 0) / DAY };
  return { first: Date.UTC(year, 0) / DAY, last: Date.UTC(year, 11, 31) / DAY };
}

const dayOf = (parts: ParsedComponents) =>
  Date.UTC(parts.get('year') ?? 0, (parts.get('month') ?? 1) - 1, parts.get('day') ?? 1) / DAY;
