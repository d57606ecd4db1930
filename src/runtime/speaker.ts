import { namesOf } from '../persona/card.ts';
import type { Company } from '../persona/company.ts';
import { findPhrase } from '../text.ts';
import { MINUTE } from '../time.ts';
import type { Part } from './casting.ts';
import type { Message } from './platform.ts';
import { isReplyLine, type Line } from './scene.ts';

/** How long a character in `natural` mode takes a person's next line to be meant for it. */
const ATTENTION_SPAN = 5 * MINUTE;

export const callsOnOffbook = ({ mentioned, place }: Message): boolean =>
  mentioned || place.audience.kind === 'direct';

/** The character that answers a message, if any: the one replied to or named, else as the modes say. */
export function chooseSpeaker(
  message: Message,
  parts: Part[],
  lines: Line[],
  company: Company,
  now: number,
): string | undefined {
  const replies = lines.filter(isReplyLine);
  const repliedTo = replies.find(({ messages }) => messages.some((id) => id === message.repliesTo));
  if (parts.some(({ character }) => character === repliedTo?.character)) return repliedTo?.character;

  const firstOf = (phrases: string[]) =>
    Math.min(...phrases.map((phrase) => findPhrase(message.text, phrase)).filter((at) => at >= 0));
  const [named] = parts
    .flatMap(({ character }) => company.get(character) ?? [])
    .map((card) => ({ card, at: firstOf(namesOf(card)) }))
    .filter(({ at }) => at < Infinity)
    .sort((a, b) => a.at - b.at);
  if (named) return named.card.id;

  const last = lines.at(-1);
  const hasReason = (character: string) =>
    (last?.kind === 'reply' &&
      last.character === character &&
      last.people.includes(message.author.id) &&
      now - last.at < ATTENTION_SPAN) ||
    firstOf(company.get(character)?.facets.flatMap(({ cues }) => cues) ?? []) < Infinity;
  const willing = parts.filter(
    ({ character, mode }) =>
      callsOnOffbook(message) ||
      mode === 'always' ||
      (mode === 'natural' && !message.repliesTo && hasReason(character)),
  );
  const lastActive = ({ character, since = 0 }: Part) =>
    Math.max(since, replies.findLast((reply) => reply.character === character)?.at ?? 0);
  const hasCard = ({ character }: Part) => Number(company.get(character) !== undefined);
  return willing.sort((a, b) => hasCard(b) - hasCard(a) || lastActive(b) - lastActive(a))[0]?.character;
}
