import { associationsOf } from './associations.ts';
import type { Memory } from './records.ts';
import { termsOf } from './terms.ts';

const PASSAGE_LENGTH = 600;
const BREAKS = [/\n\s*\n/g, /[.!?]\s|[。！？\n]/g, /[\s，、]/g];

/** Long messages are searched and recalled by the passage. Stored vectors follow these cuts. */
export function passagesOf(text: string): string[] {
  const passages: string[] = [];
  let rest = text.trim();
  while (rest.length > PASSAGE_LENGTH) {
    const end = endOfPassage(rest.slice(0, PASSAGE_LENGTH));
    passages.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
  }
  return [...passages, rest];
}

function endOfPassage(window: string): number {
  for (const pattern of BREAKS) {
    const last = [...window.matchAll(pattern)].at(-1);
    if (last && last.index > PASSAGE_LENGTH / 2) return last.index + last[0].length;
  }
  return /[\ud800-\udbff]$/.test(window) ? window.length - 1 : window.length;
}

/** A message's passages as they are searched, under its speaker's name. */
export const episodeTexts = ({ speaker, text }: { speaker: string; text: string }): string[] =>
  passagesOf(text).map((passage) => `${speaker}: ${passage}`);

export const searchTexts = (memory: Memory): string[] =>
  memory.kind === 'episode' ? episodeTexts(memory) : passagesOf(memory.text);

/** The keys of each passage in the keyword index. */
export const searchTerms = (memory: Memory): string[][] =>
  searchTexts(memory).map((text) => [...termsOf(text), ...associationsOf(memory, text)]);
