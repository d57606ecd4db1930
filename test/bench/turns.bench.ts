import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'vitest';
import { hasPostgres, KEY, newDatabase } from '../support/postgres.ts';
import { run } from '../support/program.ts';
import { cardWithLore, chinese, fillBanks, hasRecall, prose } from './material.ts';
import { expectInMost, setStage } from './stage.ts';
import { inScans, LONG, median, probe, table } from './timing.ts';

const turns = table('From message to model request, in scans', [
  'Interface',
  'Case',
  'Warm',
  'Cold',
  'Longest stall when cold',
  'MB',
]);
const question = (write = prose, words = 14) => `${write(words)}?`;

/** The scene is full before any turn counts. */
async function warmTurn(stage, words, showsWork) {
  const requests = [];
  for (let turn = 0; turn < 100; turn++) requests.push(await stage.turn(words()));
  const counted = requests.slice(60);
  expectInMost(counted, showsWork);
  return inScans(median(counted.map(({ time }) => time)));
}

const isRelayed = (prompt) => prompt.endsWith('?');

async function measure(name, stage, bot, showsWork, words = question) {
  await probe(bot);
  const cold = (await stage.turn(words())).time;
  const { stall } = await probe(bot);
  const warm = await warmTurn(stage, words, showsWork);
  turns.push([stage.platform, name, warm, inScans(cold), inScans(stall), (await probe(bot)).megabytes]);
}

/** Alice first plays under another name, so that her bank is cold and the program is not. */
async function measureBank(name, stage, size, write = prose, words = () => question(write)) {
  await fillBanks(stage.env, { [stage.person]: size }, { write });
  const bot = await stage.start();
  await stage.command('scene as', /Understudy/, { name: 'Understudy' });
  for (let turn = 0; turn < 3; turn++) await stage.turn(words());
  await stage.command('scene as', /yourself/);
  await measure(name, stage, bot, hasRecall, words);
}

it('the relay', LONG, async () => {
  const stage = await setStage('Discord');
  await measure('A bare relay', stage, await stage.start('relay'), isRelayed);
});

it.each(
  (['Discord', 'Slack', 'Terminal'] as const).flatMap((platform) =>
    [100, 10_000, 100_000].map((size) => [platform, size] as const),
  ),
)('turns on %s with %i memories', LONG, async (platform, size) => {
  await measureBank(`${size.toLocaleString('en')} memories`, await setStage(platform), size);
});

it('paragraphs', LONG, async () => {
  const stage = await setStage('Discord');
  await measureBank('10,000, messages of 120 words', stage, 10_000, prose, () => question(prose, 120));
});

it('Chinese', LONG, async () => {
  await measureBank('10,000, in Chinese', await setStage('Discord'), 10_000, chinese);
});

it.runIf(hasPostgres)('Postgres', LONG, async () => {
  const stage = await setStage('Discord', { DATABASE_URL: await newDatabase(), OFFBOOK_KEY: KEY });
  await measureBank('10,000, on Postgres', stage, 10_000);
});

const { TEST_MODELS_DIR } = process.env;
it.runIf(TEST_MODELS_DIR)('the built-in embedding models', LONG, async () => {
  const stage = await setStage('Discord', {
    OFFBOOK_EMBEDDINGS: 'local',
    OFFBOOK_MODELS_DIR: TEST_MODELS_DIR,
  });
  await measureBank('10,000, with the built-in embedding models', stage, 10_000);
});

it.each([5, 2000])('a card with %i lore entries', LONG, async (entries) => {
  const stage = await setStage('Discord');
  const card = cardWithLore(entries);
  const hasLore = (prompt) => card.character_book.entries.some(({ content }) => prompt.includes(content));
  writeFileSync(join(stage.folder, 'card.json'), JSON.stringify(card));
  Object.assign(stage.env, { OFFBOOK_PERSONAS_DIR: join(stage.folder, 'cards') });
  await run(['persona', 'import', 'card.json'], stage.env, stage.folder);
  const name = `${entries.toLocaleString('en')} lore entries, no bank yet`;
  await measure(name, stage, await stage.start(), hasLore, () => `${prose(13)} place${entries - 1}?`);
});

it.each([150, 10_000])('four players with %i memories each', LONG, async (size) => {
  const stage = await setStage('Discord');
  const { people, places, ids, addUser } = stage.service;
  const players = ['Ann', 'Ben', 'Cy', 'Di'].map(addUser);
  const banks = Object.fromEntries(players.map((person) => [`discord:${person}`, size]));
  await fillBanks(stage.env, banks, { server: `discord:${ids.guild}` });
  const bot = await stage.start();
  await stage.command('character cast', /Wren/, { character: 'wren' }, people.admin, places.general);
  let turns = 0;
  const turn = (words) => stage.turn(words, players[turns++ % players.length], places.general);
  const name = `Four players in a channel, with ${size.toLocaleString('en')} each`;
  await measure(name, { ...stage, turn }, bot, hasRecall);
});

it.each([
  ['10,000, beside 1,000 people with 100 each', () => 100],
  ['10,000, beside 1,000 people with 10,000 down to 10', (rank) => Math.round(10_000 / rank)],
  ['A bare relay, 1,000 people', undefined],
])('a crowd: %s', LONG, async (name, sizeAt) => {
  const stage = await setStage('Discord');
  const people = Array.from({ length: 1000 }, (_, index) => stage.service.addUser(`Player${index}`));
  if (sizeAt) {
    const banks = people.map((person, index) => [`discord:${person}`, sizeAt(index + 1)]);
    await fillBanks(stage.env, { ...Object.fromEntries(banks), [stage.person]: 10_000 });
  }
  const bot = await stage.start(sizeAt ? undefined : 'relay');
  for (const person of people) await stage.turn(undefined, person);
  await measure(name, stage, bot, sizeAt ? hasRecall : isRelayed);
});
