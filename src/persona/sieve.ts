const RUN = 4;
const SLOTS = 2 ** 16;

function slotAt(text: string, at: number): number {
  let hash = 0;
  for (let index = at; index < at + RUN; index++) hash = Math.imul(hash + text.charCodeAt(index), 0x9e3779b1);
  return hash >>> 16;
}

/**
 * Notes each run of four characters in a text. A phrase with any other run cannot be in it, which rules out
 * most of a large book's keys without a search. It never rules out one that is there.
 */
export function sieveOf(text: string): (phrase: string) => boolean {
  const seen = new Uint8Array(SLOTS);
  for (let at = 0; at + RUN <= text.length; at++) seen[slotAt(text, at)] = 1;
  return (phrase) => {
    for (let at = 0; at + RUN <= phrase.length; at++) if (!seen[slotAt(phrase, at)]) return false;
    return true;
  };
}
