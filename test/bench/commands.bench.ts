import { expect, it } from 'vitest';
import { run } from '../support/program.ts';
import { cardWithLore, fillBanks, prose } from './material.ts';
import { setStage } from './stage.ts';
import { inScans, LONG, probe, shown, table, timed } from './timing.ts';

const CASES = [
  ['Discord', 100],
  ['Discord', 10_000],
  ['Discord', 100_000],
  ['Slack', 10_000],
  ['Terminal', 10_000],
] as const;

const rows = table('Commands on a warm bank, in scans: the time (the longest stall)', [
  'Command',
  ...CASES.map(([platform, size]) => `${platform}, ${size.toLocaleString('en')}`),
]);
const imports = table('`/character import`, in scans', ['Interface', '5 lore entries', '2,000']);

async function cost(bot, work) {
  await probe(bot);
  const time = await timed(work);
  return `${shown(inScans(time))} (${shown(inScans((await probe(bot)).stall))})`;
}

it.each(CASES)('commands on %s with %i memories', LONG, async (platform, size) => {
  const stage = await setStage(platform);
  await fillBanks(stage.env, { [stage.person]: size });
  const bot = await stage.start();
  for (let turn = 0; turn < 5; turn++) await stage.turn();

  const column = 1 + CASES.findIndex((each) => each[0] === platform && each[1] === size);
  const measure = async (name, work) => {
    if (!rows.some(([title]) => title === name)) rows.push([name, ...CASES.map(() => '')]);
    rows.find(([title]) => title === name)[column] = await cost(bot, work);
  };
  let answer: any;
  const memory = (name, expected, options = {}) =>
    measure(`\`/memory ${name}\``, async () => {
      answer = await stage.command(`memory ${name}`, expected, options);
    });
  await memory('show', /can come up here/);
  await memory('search', /▰|▱/, { query: prose(30) });
  await memory('why', /last reply recalled/);
  await memory('export', /Exported/);
  await memory('pause', /Paused/);
  await memory('resume', /on again/);
  await memory('remember', /will remember/, { text: 'My dog is called Parsnip' });
  const [id, bank] = answer.text.match(/([0-9a-f]{5})-\d+/);
  await memory('pin', /Pinned/, { id });
  await memory('correct', /Corrected/, { id, text: 'My dog is called Turnip' });
  await memory('forget', /Forgotten/, { id: `${bank}-${size - 4}` });
  await measure('`offbook backup`, beside the bot', async () =>
    expect((await run(['backup', 'backup'], stage.env, stage.folder)).code).toBe(0),
  );
  const question = await stage.command('memory wipe', /\?/);
  await measure('`/memory wipe`', () => stage.confirm(question, 'Yes, wipe', /Erased/));
});

it.each(['Discord', 'Slack'] as const)('importing on %s', LONG, async (platform) => {
  const stage = await setStage(platform);
  const bot = await stage.start();
  const { people, places } = stage.service;
  const costOf = (entries) => {
    const content = Buffer.from(JSON.stringify(cardWithLore(entries)));
    const file = { name: 'card.json', type: 'application/json', content };
    return cost(bot, () =>
      stage.command('character import', /Imported/, { file }, people.admin, places.general),
    );
  };
  // The first one pays for what a program does only once.
  await costOf(1);
  imports.push([platform, await costOf(5), await costOf(2000)]);
});
