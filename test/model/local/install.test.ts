import { mkdir, readdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { install, isInstalled } from '../../../src/model/local/install.ts';
import { setUp } from './fixtures.ts';
import { tinyLlama } from './tiny-models.ts';

test('a model is fetched once, with the token, and needs no hub afterwards', async () => {
  const { hub, options } = await setUp();
  const model = hub.publishGguf('ready');
  options.hub.token = 'sesame';

  const path = await install(model, options);
  hub.state = 'down';

  expect(await install(model, options)).toBe(path);
  expect(await readFile(path)).toEqual(hub.files.get('ready/model.gguf'));
  expect(hub.downloads).toMatchObject([{ authorization: 'Bearer sesame' }]);
});

test('safetensors are converted, with progress shown, and only the result is kept', async () => {
  const { hub, options, modelsDir, displays } = await setUp();
  const model = hub.publishSafetensors('raw', tinyLlama());

  await install(model, options);

  expect(await readdir(modelsDir)).toEqual(['raw.gguf']);
  expect(displays).toMatchObject([
    { label: 'Downloading raw', total: model.weights.bytes, done: model.weights.bytes, stopped: true },
    { label: 'Converting raw', stopped: true },
  ]);
});

test.each(['model.safetensors', 'config.json', 'tokenizer.json', 'tokenizer_config.json'])(
  'a changed %s is refused, and does not spoil the next attempt',
  async (name) => {
    const { hub, options } = await setUp();
    const model = hub.publishSafetensors('raw', tinyLlama());
    hub.files.get(`raw/${name}`).reverse();

    await expect(install(model, options)).rejects.toThrow(`${name} does not match its checksum`);
    expect(isInstalled(model, options)).toBe(false);

    hub.files.get(`raw/${name}`).reverse();
    await install(model, options);
    expect(isInstalled(model, options)).toBe(true);
  },
);

test('weights that the hub says have changed are not even downloaded', async () => {
  const { hub, options } = await setUp();
  const model = hub.publishGguf('ready');
  hub.files.get('ready/model.gguf').reverse();
  hub.namesChecksums = true;

  await expect(install(model, options)).rejects.toThrow('does not match its checksum');
  expect(hub.downloads).toEqual([]);
});

test.each([true, false])(
  'a cut-off download is finished later (ranges honoured: %s)',
  async (honoursRanges) => {
    const { hub, options, displays } = await setUp();
    const model = hub.publishGguf('ready');
    hub.budget = 300;

    await expect(install(model, options)).rejects.toThrow('broke off');
    expect(isInstalled(model, options)).toBe(false);
    expect(displays).toMatchObject([{ done: 300, stopped: true }]);

    Object.assign(hub, { budget: Number.POSITIVE_INFINITY, honoursRanges });
    expect(await readFile(await install(model, options))).toEqual(hub.files.get('ready/model.gguf'));
    expect(hub.downloads.at(-1).range).toBe('bytes=300-');
  },
);

test('a connection that keeps dropping is picked up for as long as it delivers', async () => {
  const { hub, options } = await setUp();
  hub.bytesPerConnection = 400;

  await install(hub.publishGguf('ready'), options);

  expect(hub.downloads.map(({ range }) => range)).toEqual([undefined, 'bytes=400-', 'bytes=800-']);
});

test('a hub that never answers is given up on', async () => {
  const { hub, options } = await setUp();
  hub.state = 'silent';

  await expect(install(hub.publishGguf('ready'), options, 10)).rejects.toThrow('cannot be reached');
});

test('two starts at once share one download', async () => {
  const { hub, options, announced } = await setUp();
  const model = hub.publishGguf('ready');
  hub.bytesPerConnection = 600;

  const paths = await Promise.all([install(model, options), install(model, options)]);

  expect(paths[0]).toBe(paths[1]);
  expect(hub.downloads.map(({ range }) => range)).toEqual([undefined, 'bytes=600-']);
  expect(announced).toEqual(['Waiting for another process that is fetching ready.']);
});

test('the lock and half-converted file of a killed process are no obstacle', async () => {
  const { hub, options, modelsDir } = await setUp();
  await mkdir(join(modelsDir, 'raw.gguf.lock'));
  await utimes(join(modelsDir, 'raw.gguf.lock'), 0, 0);
  await mkdir(join(modelsDir, 'raw.gguf.unfinished'));
  await writeFile(join(modelsDir, 'raw.gguf.unfinished', 'converted.part'), 'half');

  const path = await install(hub.publishSafetensors('raw', tinyLlama()), options);

  expect(await readFile(path, 'latin1')).toMatch(/^GGUF/);
  expect(await readdir(modelsDir)).toEqual(['raw.gguf']);
});
