import type { Said } from '../memory/memory-bank.ts';
import type { Card } from '../persona/card.ts';
import { plain } from '../text.ts';
import { playerKey } from './labels.ts';
import { isPaused } from './people.ts';
import type { Person, Place, Platform } from './platform.ts';
import { isReplyLine, type Line, type PlayerLine, type ReplyLine, type Scene } from './scene.ts';
import { accessFor } from './scopes.ts';
import type { Services } from './services.ts';

/** Puts each answered line in its author's bank, with the reply. Returns those remembered for the first time. */
export async function rememberExchange(
  { memory, people }: Services,
  { place, memory: mode }: Scene,
  asked: PlayerLine[],
  reply: ReplyLine,
): Promise<Person[]> {
  const said = (line: Line): Said => ({
    by: isReplyLine(line) ? 'character' : 'player',
    speaker: line.name,
    text: line.text,
    at: line.at,
    place: place.id,
    messages: line.messages,
    answers: isReplyLine(line) ? line.answers : undefined,
  });
  const askers = await Promise.all(
    [...new Map(asked.map((line) => [playerKey(line.player), line]))].map(async ([key, line]) => ({
      ...line,
      lines: asked.filter(({ player }) => playerKey(player) === key),
      preferences: await people.get(line.author.id),
    })),
  );
  const willing = askers.filter(({ preferences }) => !isPaused(preferences, place));
  // A reply may repeat what a paused person said, so then it enters nobody's bank.
  const replies = willing.length === askers.length ? [reply] : [];

  const newcomers: Person[] = [];
  for (const { author, player, name, lines, preferences } of willing) {
    const scope = accessFor(place, author.id, mode).writes;
    if (!scope) continue;
    const address = { scope, character: reply.character, player };
    await memory.remember(address, { player: name, character: reply.name }, [...lines, ...replies].map(said));
    if (!preferences.told) newcomers.push(author);
  }
  return newcomers;
}

export async function introduceMemory(
  { people, log }: Services,
  platform: Platform,
  place: Place,
  card: Card,
  person: Person,
): Promise<void> {
  await people.change(person.id, () => ({ told: true }));
  const note = [
    `${plain(card.name)} will remember this chat, ${plain(person.name)}.`,
    'See what is kept with `/memory show` and erase it with `/memory wipe`.',
    ...(place.platform === 'terminal' ? [] : ['Admins can do both for their server, but cannot read DMs.']),
  ];
  await platform
    .notify(place, note.join(' '), person)
    .catch((err) => log.warn({ err }, 'Could not tell someone that they are remembered'));
}
