const SCRIPTS = [
  ...['Latin', 'Greek', 'Cyrillic', 'Armenian', 'Georgian', 'Hebrew', 'Arabic', 'Ethiopic'],
  ...['Devanagari', 'Bengali', 'Gurmukhi', 'Gujarati', 'Tamil', 'Telugu', 'Kannada', 'Malayalam', 'Sinhala'],
  ...['Thai', 'Lao', 'Khmer', 'Myanmar', 'Han', 'Hiragana', 'Katakana', 'Hangul'],
].map((name) => new RegExp(`\\p{Script_Extensions=${name}}`, 'u'));

/**
 * Knowing a script's letters is not reading it: English BERT spells out Russian and some Chinese with a
 * few hundred entries. Models that were trained on a script give it thousands.
 */
const ENTRIES_TO_READ_A_SCRIPT = 1000;
const SAMPLE_SIZE = 8000;

const lettersOf = (text: string) => text.match(/\p{Letter}/gu) ?? [];

/** Makes a test of whether most of a text's letters are in scripts that a model's vocabulary serves. */
export function coverageOf(vocabularySize: number, entry: (id: number) => string): (text: string) => boolean {
  const stride = Math.ceil(vocabularySize / SAMPLE_SIZE);
  const initials: string[] = [];
  for (let id = 0; id < vocabularySize; id += stride) initials.push(lettersOf(entry(id))[0] ?? '');

  const enough = Math.min(ENTRIES_TO_READ_A_SCRIPT, vocabularySize / 10);
  const read = SCRIPTS.filter(
    (script) => initials.filter((letter) => script.test(letter)).length * stride >= enough,
  );

  return (text) => {
    const letters = lettersOf(text);
    const readable = letters.filter((letter) => read.some((script) => script.test(letter)));
    return readable.length > letters.length / 2;
  };
}
