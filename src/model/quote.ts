/** Servers read these as the end of a turn even in the middle of a message. */
const CONTROL_TOKEN =
  /<(?=[|｜]|\/?(s|think|start_of_turn|end_of_turn|bos|eos)>|<\/?SYS)|\[(?=\/?(INST|SYSTEM_PROMPT)\])/gi;
const LINE_BREAK = /[\n\r\v\f\u0085\u2028\u2029]/;

export const defuse = (text: string): string => text.replace(CONTROL_TOKEN, '$& ');

const linesOf = (text: string) =>
  defuse(text)
    .split(LINE_BREAK)
    .map((line) => line.trim())
    .filter(Boolean);

/** Every line carries its speaker's name, so that none can pose as another speaker or as a note. */
export const spoken = (speaker: string, text: string): string =>
  linesOf(text)
    .map((line) => `${speaker}: ${line}`)
    .join('\n');

export const oneLine = (text: string): string => linesOf(text).join(' ');

export const quoted = (text: string): string => JSON.stringify(oneLine(text));

/** A name that can stand before a colon. */
export const asLabel = (name: string): string =>
  [
    ...name
      .replace(/[\s:：[\]<>"\p{Cc}]+/gu, ' ')
      .replace(/^[- ]+/, '')
      .trim(),
  ]
    .slice(0, 40)
    .join('') || 'Someone';
