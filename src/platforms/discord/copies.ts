import type { Payload } from './messages.ts';

/** What a message says and shows, in the form in which a copy is compared with an original. */
export interface Substance {
  text: string;
  files: string[];
}

/** A tag, such as `k:`, is what a person puts before or after their words to have them reposted. */
const LONGEST_TAG = 40;
const OPENING_QUOTE = /^(> .*(\n|$))+/;
const MESSAGE_LINK = /discord(app)?\.com\/channels\//;
/** PluralKit finds a tag behind a mention too, and keeps the mention. */
const OPENING_MENTION = /^<@!?\d+>\s*(?=\S)/;

/** A webhook cannot reply, so Tupperbox opens the copy of a reply with a quote that links to its target. */
export function withoutReplyQuote(content: string): string {
  return content.replace(OPENING_QUOTE, (quote) => (MESSAGE_LINK.test(quote) ? '' : quote));
}

export const substanceOf = ({ content, attachments }: Payload): Substance => ({
  text: withoutReplyQuote(content).trim().replace(OPENING_MENTION, ''),
  files: attachments.map(({ filename }) => filename),
});

/**
 * What is left of an original once a copy is taken out, or nothing if the copy cannot have come from it.
 * The rest can have copies too, since Tupperbox reposts each tagged line of a message on its own.
 */
export function subtract(original: Substance, copy: Substance): Substance | undefined {
  const files = original.files.filter((file) => !copy.files.includes(file));
  if (!copy.text) return files.length < original.files.length ? { text: original.text, files } : undefined;

  const start = original.text.indexOf(copy.text);
  if (start < 0) return undefined;
  const before = original.text.slice(0, start);
  const after = original.text.slice(start + copy.text.length);
  const tags = `${before.split('\n').at(-1)}${after.split('\n')[0]}`;
  return tags.length <= LONGEST_TAG ? { text: `${before}\n${after}`, files } : undefined;
}
