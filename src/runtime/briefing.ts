import { namesGivenIn } from '../memory/associations.ts';
import type { Bank } from '../memory/bank.ts';
import type { Recollection } from '../memory/recall/search.ts';
import { byCharacter } from '../memory/records.ts';
import type { ChatRequest } from '../model/model.ts';
import type { Card } from '../persona/card.ts';
import type { Moment } from '../prompt/notes.ts';
import { Prompter } from '../prompt/prompt.ts';
import { Labels, playerKey } from './labels.ts';
import { roleIn } from './people.ts';
import { banksForTurn } from './readable.ts';
import { isPlayerLine, type Line, type PlayerLine, type Scene } from './scene.ts';
import type { Services } from './services.ts';

const MOST_MEMORIES = 10;

/** All that a character is told before it speaks, and where that came from. */
export interface Briefing {
  request: ChatRequest;
  /** Everyone else's names in the prompt. */
  others: string[];
  /** The lines that it answers, and all that it sees. */
  asked: PlayerLine[];
  lines: Line[];
  recalled: Recollection[];
  /** Each bank that was searched, as it stood then. */
  banks: Pick<Bank, 'id' | 'head'>[];
}

/** Cards are replaced when they change, so what was worked out for one lasts as long as it does. */
const prompters = new WeakMap<Card, Prompter>();

export async function brief(
  services: Services,
  scene: Scene,
  card: Card,
  waiting: PlayerLine[],
): Promise<Briefing> {
  const { memory, model, people, now, calendar } = services;
  const prompter = prompters.get(card) ?? new Prompter(card, model.model);
  prompters.set(card, prompter);

  const labels = new Labels(card);
  const heard = scene.lines.filter(({ heardBy }) => heardBy.includes(card.id));
  const first = heard.indexOf(waiting[0] as Line);
  const fit = () => prompter.fit(heard.map((line) => ({ speaker: labels.ofLine(line), text: line.text })));
  let transcript = fit();
  // If so much has been said since that the first waiting line is pushed out, the rest waits for the next turn.
  while (heard.length - transcript.length > first) {
    heard.length = first + Math.ceil((heard.length - first) / 2);
    transcript = fit();
  }
  const shown = heard.slice(-transcript.length);
  const asked = waiting.filter((line) => shown.includes(line));

  const { own, others } = await banksForTurn(services, scene, card.id, asked);
  const banks = [...own, ...others].map(({ id, head }) => ({ id, head }));
  const cue = asked.map(({ text }) => text).join('\n');
  const before = heard.slice(0, first).map(({ text }) => text);
  const found = await memory.recall(
    [...own, ...others],
    { text: cue, before },
    {
      limit: MOST_MEMORIES,
      forgetfulness: card.memory.forgetfulness,
      exclude: new Set(shown.flatMap(({ messages }) => messages)),
    },
  );

  const players: Moment['players'] = [];
  for (const [key, { player, name }] of new Map(asked.map((line) => [playerKey(line.player), line]))) {
    const heads = own
      .map(({ head }) => head)
      .filter(({ address }) => playerKey(address.player) === key)
      .sort((a, b) => (b.lastMet ?? 0) - (a.lastMet ?? 0));
    players.push({
      name: labels.ofPlayer(player, name),
      description: roleIn(await people.get(player.person), scene.place)?.description,
      lastMet: heads[0]?.lastMet,
      portrait: heads.find(({ portrait }) => portrait)?.portrait,
      story: heads.find(({ story }) => story)?.story,
    });
  }
  const nameOf = ({ bank: { head } }: Recollection) =>
    labels.ofPlayer(head.address.player, head.names.player);
  const { request, recalled } = prompter.build(transcript, {
    now: now(),
    calendar,
    cue,
    players,
    nameOf,
    recalled: found,
  });
  // A model may write a player's line under the name that they gave, and not the one on their account.
  const told = [
    ...shown.filter(isPlayerLine).map(({ text }) => text),
    ...recalled.flatMap(({ memory }) => (byCharacter(memory) ? [] : memory.text)),
  ];
  const aliases = told.flatMap(namesGivenIn);
  return { request, recalled, others: [...labels.all, ...aliases], asked, lines: shown, banks };
}

/** Whether lines that were quoted still stand as they did. */
export function linesStand(quoted: Line[], lines: Line[]): boolean {
  const texts = new Map(lines.map(({ messages, text }) => [messages[0], text]));
  return quoted.every(({ messages, text }) => texts.get(messages[0]) === text);
}
