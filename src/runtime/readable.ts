import type { Bank } from '../memory/bank.ts';
import { bankId, type Player } from '../memory/records.ts';
import { playerKey } from './labels.ts';
import { isPaused } from './people.ts';
import { isPlayerLine, type PlayerLine, type Scene } from './scene.ts';
import { accessFor, mayRead } from './scopes.ts';
import type { Services } from './services.ts';

const OTHER_PLAYERS = 3;

/** The banks that a character may search as it answers these lines: their authors', and a few others'. */
export async function banksForTurn(
  services: Services,
  scene: Scene,
  character: string,
  asked: PlayerLine[],
): Promise<{ own: Bank[]; others: Bank[] }> {
  const open = async (players: Player[]) => {
    const ids = await Promise.all(players.map((player) => banksOf(services, scene, character, player)));
    return services.memory.open(ids.flat());
  };
  const askers = distinct(asked.map(({ player }) => player));
  const own = await open(askers);
  if (
    scene.place.audience.kind === 'direct' ||
    asked.length === 0 ||
    asked.some(({ author }) => author.guest)
  )
    return { own, others: [] };

  const { reads } = accessFor(scene.place, '', scene.memory);
  const named = await services.memory.banks.playersNamed(
    reads,
    character,
    asked.map(({ text }) => text).join('\n'),
  );
  const present = scene.lines.filter(isPlayerLine).map(({ player }) => player);
  // What a person told a character in one role is not brought up while they play another.
  const others = distinct([...named, ...present.reverse()]).filter(
    ({ person }) => !askers.some((asker) => asker.person === person),
  );
  return { own, others: await open(others.slice(0, OTHER_PLAYERS)) };
}

async function banksOf({ memory, people }: Services, scene: Scene, character: string, player: Player) {
  if (isPaused(await people.get(player.person), scene.place)) return [];
  const access = accessFor(scene.place, player.person, scene.memory);
  if (!access.readsOwnServers) return access.reads.map((scope) => bankId({ scope, character, player }));
  return (await memory.headsOf(player.person))
    .map(({ address }) => address)
    .filter(
      (bank) => bank.character === character && bank.player.as === player.as && mayRead(access, bank.scope),
    )
    .map(bankId);
}

const distinct = (players: Player[]) => [
  ...new Map(players.map((player) => [playerKey(player), player])).values(),
];
