import escapeRegExp from 'escape-string-regexp';

/** Someone's words as one line of Markdown that shows them as they are. */
export const plain = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_~|[\]<>#]/g, '\\$&');

export function excerpt(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length
    ? `${characters
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`
    : text;
}

/** "1 memory", "2,000 memories" */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

const SPACED_LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;

/** Where a phrase stands in a text as whole words, or -1. In a script without spaces it may stand anywhere. */
export function findPhrase(text: string, phrase: string): number {
  const edge = `(?:(?<!${SPACED_LETTER})|(?!${SPACED_LETTER}))`;
  return text.search(new RegExp(`${edge}${escapeRegExp(phrase)}${edge}`, 'iu'));
}

/** What someone goes by: "Sam" for "Sam Vimes" or "~Sam~". */
export const firstWord = (name: string): string => name.match(/[\p{L}\p{M}\p{N}]+/u)?.[0] ?? name;
