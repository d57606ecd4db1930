import type { Memory } from './records.ts';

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

/** A memory's passages as they are searched: an episode's carry its speaker's name. */
export const searchTexts = (memory: Memory): string[] =>
  passagesOf(memory.text).map((passage) =>
    memory.kind === 'episode' ? `${memory.speaker}: ${passage}` : passage,
  );
