import escapeRegExp from 'escape-string-regexp';
import { HOME } from './associations.ts';
import type { Bank } from './bank.ts';
import type { Fact } from './records.ts';
import { termsOf } from './terms.ts';

const NEGATION = /\b(not|no longer|never)\b|n['’]t\b|[不没]|ない|ません/i;
const CHANGE =
  /\b(mov(ed|ing)|any ?more|now|new|quit|left|stopped|broke up|divorc|switched|changed|instead|actually|sold|died)|搬|换|改|现在|辞|分手|引っ越|もう|変え|別れ/i;

/** What a text says, apart from who it is about. */
export function wordsOf({ head: { names } }: Bank, text: string): Set<string> {
  const own = termsOf(`${names.player} ${names.character}`);
  return new Set(termsOf(text).filter((term) => !own.includes(term)));
}

export const sharedBy = (words: Set<string>, others: Set<string>): number =>
  [...words].filter((word) => others.has(word)).length;

export function repeats(bank: Bank, text: string, fact: Fact): boolean {
  const words = wordsOf(bank, text);
  return (
    sharedBy(words, wordsOf(bank, fact.text)) === words.size &&
    NEGATION.test(text) === NEGATION.test(fact.text)
  );
}

/**
 * The current fact that a new one ends, if any. `said` is the player's own wording, and `claimed` a model's choice.
 * Marking an allergy as past by mistake is far worse than keeping two addresses, so a vital fact ends only when flatly denied.
 */
export function endedBy(
  bank: Bank,
  fact: Pick<Fact, 'text' | 'at'>,
  said: string,
  claimed?: Fact,
): Fact | undefined {
  const saysChange = CHANGE.test(said) || NEGATION.test(said);
  const words = wordsOf(bank, fact.text.replace(/\b(no longer|never|any ?more|now)\b/gi, ''));
  const ends = (old: Fact) => {
    const oldWords = wordsOf(bank, old.text);
    const shared = sharedBy(words, oldWords);
    const negates = NEGATION.test(fact.text) && NEGATION.test(said) && !NEGATION.test(old.text);
    if (negates && shared === words.size && shared === oldWords.size) return true;
    // Small models seldom notice that a move ends an old address.
    if (saysChange && isOwnHome(bank, fact.text) && isOwnHome(bank, old.text))
      return !repeats(bank, fact.text, old);
    return old === claimed && old.significance < 5 && (saysChange || shared > 0);
  };
  return bank.currentFacts().findLast((old) => old.at <= fact.at && ends(old));
}

function isOwnHome({ head }: Bank, text: string): boolean {
  const subject = new RegExp(
    `^(${escapeRegExp(head.names.player)}|I|我)( ?(now|just|has|have|is|is an? \\w+|现在|已经))* ?$`,
    'i',
  );
  const at = text.search(HOME);
  return at >= 0 && subject.test(text.slice(0, at));
}
