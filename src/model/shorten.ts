/** Keeps the start and the end of a text that is too long. */
export function shorten(text: string, tokens: number, countTokens: (text: string) => number): string {
  const characters = [...text];
  let short = text;
  for (
    let keep = characters.length, size = countTokens(text);
    size > tokens && keep > 0;
    size = countTokens(short)
  ) {
    keep = Math.floor(keep * Math.min(tokens / size, 0.95));
    const half = Math.floor(keep / 2);
    short = `${characters.slice(0, half).join('')} … ${characters.slice(characters.length - half).join('')}`;
  }
  return short;
}
