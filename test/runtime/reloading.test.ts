import { renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { general, openTheatre } from '../support/theatre.ts';
import { until } from '../support/wait.ts';

it('follows channels.yaml as it is made, rolled back to an older file of the same size, and deleted', async () => {
  const { folder, services } = await openTheatre();
  const [file, older] = ['channels.yaml', 'older'].map((name) => join(folder, name));
  const castBecomes = (characters) =>
    until(async () => {
      const { parts } = await services().casting.of({ ...general, id: 'discord:1' });
      return parts.map(({ character }) => character).join() === characters;
    });

  writeFileSync(file, '1: wukong\n');
  await castBecomes('wukong');
  writeFileSync(older, '1: parley\n');
  utimesSync(older, 1, 1);
  renameSync(older, file);
  await castBecomes('parley');
  rmSync(file);
  await castBecomes('');
});

it('takes up a card when it is saved', async () => {
  const cards = tempFolder({ 'mira.yaml': 'name: Mira\nsummary: An innkeeper.' });
  const { services } = await openTheatre({ OFFBOOK_PERSONAS_DIR: cards });
  const summary = () => services().companies.house.get('mira').summary;
  expect(summary()).toBe('An innkeeper.');
  writeFileSync(join(cards, 'mira.yaml'), 'name: Mira\nsummary: A ferrywoman.');
  await until(() => summary() === 'A ferrywoman.');
});
