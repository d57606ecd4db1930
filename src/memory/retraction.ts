import type { Bank, Change } from './bank.ts';
import type { Memory } from './records.ts';
import { termsOf } from './terms.ts';

/**
 * The change that takes memories back, with all that was built on them: the facts and summaries that
 * cite them, and the portrait and story. `replacements` are edited episodes, which stay under their ids.
 */
export function retraction(bank: Bank, gone: Memory[], replacements: Memory[] = []): Change {
  const head = { retractions: bank.head.retractions + 1 };
  const builtOn = gone.some((memory) => memory.kind !== 'episode' || memory.id < bank.head.consolidated);
  const ids = new Set(gone.map(({ id }) => id));
  const removed = new Set(ids);
  if (builtOn) {
    const lost = lostWords(bank, gone, replacements);
    for (const note of [...bank.all('fact'), ...bank.all('summary')]) {
      const echoes = note.sources.length > 0 && termsOf(note.text).some((term) => lost.has(term));
      if (echoes || note.sources.some((source) => ids.has(source))) removed.add(note.id);
    }
  }
  for (const { id } of replacements) removed.delete(id);
  return {
    head: builtOn ? { ...head, portrait: undefined, story: undefined, stale: true } : head,
    remove: [...removed],
    put: replacements,
  };
}

/**
 * Words that only the retracted episodes held. A model cites its sources loosely, and may carry a detail
 * from the story so far into a later note, so a note that uses such a word counts as built on them.
 */
function lostWords(bank: Bank, gone: Memory[], replacements: Memory[]): Set<string> {
  const ids = new Set(gone.map(({ id }) => id));
  const lost = new Set(gone.flatMap((memory) => (memory.kind === 'episode' ? termsOf(memory.text) : [])));
  for (const { text } of replacements) for (const term of termsOf(text)) lost.delete(term);
  for (const term of lost) {
    bank.keywords.each(term, 1, (passage) => {
      const memory = bank.ownerOfPassage[passage]?.memory;
      if (memory?.kind === 'episode' && !ids.has(memory.id)) lost.delete(term);
    });
  }
  return lost;
}
