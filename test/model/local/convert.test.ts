import { readFile, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { GGMLQuantizationType, gguf } from '@huggingface/gguf';
import { expect, test } from 'vitest';
import { convert } from '../../../src/model/local/convert/convert.ts';
import { q8 } from '../../../src/model/local/convert/encodings.ts';
import { setUp } from './fixtures.ts';
import { saveAsGguf, type TinyModel, tinyBert, tinyLlama } from './tiny-models.ts';

async function converted(model: TinyModel) {
  const path = await saveAsGguf(model, (await setUp()).modelsDir, 'tiny');
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(path, { allowLocalFile: true });
  const file = await readFile(path);
  const tensor = (name: string) => {
    const info = tensorInfos.find((info) => info.name === name);
    return { ...info, data: file.subarray(Number(tensorDataOffset + info.offset)) };
  };
  return { metadata, tensor, names: tensorInfos.map(({ name }) => name) };
}

test.each([
  [1, 0x3c00],
  [0.1, 0x2e66],
  [1.9999, 0x4000],
  [2 ** -14, 0x0400],
  [3 * 2 ** -24, 0x0003],
])('a block whose step is %d stores it as a float16', (step, bits) => {
  const block = new Float32Array(32);
  block.set([-127 * step, 64 * step]);

  const encoded = Buffer.from(q8.encode(block));

  expect(encoded).toHaveLength(34);
  expect([encoded.readUInt16LE(0), encoded.readInt8(2), encoded.readInt8(3), encoded.readInt8(4)]).toEqual([
    bits,
    -127,
    64,
    0,
  ]);
});

test('vectors keep their values, and matrices are quantized with their shape reversed', async () => {
  const model = tinyLlama();
  const { tensor } = await converted(model);
  const { values } = model.tensors['model.norm.weight'];

  expect(values.map((_, i) => tensor('output_norm.weight').data.readFloatLE(i * 4))).toEqual(values);
  expect(tensor('token_embd.weight')).toMatchObject({ dtype: GGMLQuantizationType.Q8_0, shape: [64n, 101n] });
});

test('the rows of query and key heads are interleaved, and those of value heads are not', async () => {
  const model = tinyLlama();
  // Each row starts with 127, which makes the step 1, and then its own number.
  for (const part of ['q', 'k', 'v']) {
    const { values } = model.tensors[`model.layers.0.self_attn.${part}_proj.weight`];
    for (let row = 0; row < 64; row++) values.set([127, row], row * 64);
  }
  const { tensor } = await converted(model);
  const origins = (part: string) =>
    [0, 1, 2, 3, 31, 32, 33].map((row) => tensor(`blk.0.attn_${part}.weight`).data.readInt8(row * 68 + 3));

  expect(origins('q')).toEqual([0, 16, 1, 17, 31, 32, 48]);
  expect(origins('k')).toEqual(origins('q'));
  expect(origins('v')).toEqual([0, 1, 2, 3, 31, 32, 33]);
});

test('a BERT loses its pooler, and its word pieces are marked where words start', async () => {
  const model = tinyBert();
  const { metadata, names } = await converted(model);

  expect(names).toHaveLength(Object.keys(model.tensors).length - 2);
  expect(metadata['tokenizer.ggml.tokens']).toEqual(expect.arrayContaining(['[CLS]', '▁a', 'a']));
  expect(metadata['tokenizer.ggml.tokens']).not.toContain('##a');
});

test('a short source file is an error, not a model full of zeros', async () => {
  const { modelsDir } = await setUp();
  const path = await saveAsGguf(tinyBert(), modelsDir, 'tiny');
  const source = join(modelsDir, 'tiny.safetensors');
  await truncate(source, 50_000);

  await expect(convert({ name: 'tiny', ...tinyBert() }, source, path)).rejects.toThrow('ends early');
});
