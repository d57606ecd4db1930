import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { installBest, shortlistFor } from '../../../src/model/local/choose.ts';
import { setUp } from './fixtures.ts';

const FOR_A_CPU = ['Qwen3-1.7B', 'SmolLM2-1.7B-Instruct', 'SmolLM2-360M-Instruct'];

test.each([
  [16e9, 8e9, 'a GPU', ['Qwen3-4B-Instruct-2507', ...FOR_A_CPU]],
  [16e9, 2e9, 'only a small GPU', FOR_A_CPU],
  [3.9e9, 0, 'no GPU', FOR_A_CPU],
  [2e9, 0, 'little memory', ['SmolLM2-360M-Instruct']],
])('%d bytes of memory and %d on a GPU count as %s', (memoryBytes, gpuBytes, because, names) => {
  expect(shortlistFor({ memoryBytes, gpuBytes })).toMatchObject({
    because,
    models: names.map((name) => ({ name })),
  });
});

async function setUpWithout(...missing: string[]) {
  const fixture = await setUp();
  const models = ['best', 'good', 'least'].map((name) => fixture.hub.publishGguf(name));
  for (const name of missing) fixture.hub.files.delete(`${name}/model.gguf`);
  const choose = async () =>
    basename(await installBest({ models, because: 'no GPU' }, fixture.options), '.gguf');
  return { ...fixture, choose };
}

test('the best model is taken, with the reason', async () => {
  const { choose, announced } = await setUpWithout();

  expect(await choose()).toBe('best');
  expect(announced).toEqual(['Using the built-in model best, because this machine has no GPU.']);
});

test('the next best stands in until the best can be had', async () => {
  const { choose, hub, announced } = await setUpWithout('best');

  expect(await choose()).toBe('good');
  expect(announced).toEqual([
    expect.stringMatching(/good, because best \(.* answered 404\) could not be fetched/),
  ]);

  hub.publishGguf('best');
  expect(await choose()).toBe('best');
});

test('offline, the hub is tried once and the installed model is used', async () => {
  const { choose, hub, announced } = await setUpWithout('best', 'good');
  await choose();
  hub.requests.length = 0;
  hub.state = 'down';

  expect(await choose()).toBe('least');
  expect(hub.requests).toHaveLength(1);
  expect(announced.at(-1)).toContain('cannot be reached');
});
