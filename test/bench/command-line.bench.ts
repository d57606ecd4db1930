import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { KEY } from '../support/postgres.ts';
import { run } from '../support/program.ts';
import { cardWithLore, fillBanks } from './material.ts';
import { setStage } from './stage.ts';
import { LONG, median, medianTimes, table, timed } from './timing.ts';

const CHECK_NEEDS = ['commander', 'dotenv', 'zod', 'yaml', 'gpt-tokenizer/encoding/o200k_base'];

const rows = table('The command line', ['Command', 'ms', 'Times', 'That of']);
const node = (...args) => expect(spawnSync(process.execPath, args, { env: {} }).status).toBe(0);
const offbook = async (line, env, folder, printed = /./) =>
  expect(await run(line.split(' '), env, folder)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(printed),
  });

async function compare(limit, bare, works) {
  const [least, ...times] = await medianTimes(9, [bare, ...Object.values(works)]);
  for (const [index, name] of Object.keys(works).entries())
    rows.push([name, times[index], times[index] / least, limit]);
}

it('help', LONG, async () => {
  const folder = tempFolder();
  await compare('`node -e 0`', () => node('-e', '0'), { '`--help`': () => offbook('--help', {}, folder) });
});

it('cards', LONG, async () => {
  const folder = tempFolder(
    Object.fromEntries([5, 2000].map((size) => [`${size}.json`, JSON.stringify(cardWithLore(size))])),
  );
  const works = { '`persona check`, the six bundled cards': () => offbook('persona check', {}, folder) };
  for (const size of [5, 2000]) {
    const lines = { import: `import --yes ${size}.json`, check: 'check', export: `export keeper${size}` };
    for (const [name, line] of Object.entries(lines)) {
      works[`\`persona ${name}\`, ${size.toLocaleString('en')} lore entries`] = () => {
        const out = name === 'export' ? ` --out ${performance.now()}.png` : '';
        return offbook(`persona ${line}${out}`, { OFFBOOK_PERSONAS_DIR: `cards${size}` }, folder);
      };
    }
  }
  const imports = CHECK_NEEDS.map((name) => `import '${name}';`).join('');
  await compare(
    'Importing the libraries of `check`',
    () => node('--input-type=module', '-e', imports),
    works,
  );
});

it.each([10_000, 100_000])('the data of %i memories', LONG, async (size) => {
  const { env, folder, person } = await setStage('Terminal', { OFFBOOK_KEY: KEY });
  await fillBanks(env, { [person]: size });
  const restored = { ...env, OFFBOOK_DATA_DIR: tempFolder() };
  for (const [line, settings, printed] of [
    ['backup file', env],
    ['restore file', restored],
    [`erase ${person}`, restored, /from 1 memory bank/],
  ] as const) {
    const name = `\`${line.split(' ')[0]}\`, ${size.toLocaleString('en')} memories`;
    rows.push([name, await timed(() => offbook(line, settings, folder, printed)), '', '']);
  }
});

it('starting', LONG, async () => {
  const cases = [['Discord', 'relay'], ['Discord'], ['Slack'], ['Terminal']] as const;
  const times = cases.map(() => []);
  for (let round = 0; round < 5; round++) {
    for (const [index, [platform, program]] of cases.entries()) {
      const stage = await setStage(platform);
      times[index].push(await timed(async () => (await stage.start(program)).child.kill('SIGKILL')));
    }
  }
  const [relay, ...starts] = times.map(median);
  for (const [index, time] of starts.entries())
    rows.push([`Starting: ${cases[index + 1][0]}`, time, time / relay, 'Starting the bare relay']);
});
