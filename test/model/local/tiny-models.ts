import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { convert } from '../../../src/model/local/convert/convert.ts';

/** A random one-layer model, as transformers would save it. It talks nonsense, but llama.cpp runs it. */
export interface TinyModel {
  config: { model_type: string };
  tokenizer: unknown;
  tokenizerConfig: unknown;
  tensors: Record<string, { shape: number[]; values: Float32Array }>;
}

const WIDTH = 64;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const CHAT_ML =
  "{% for m in messages %}{{ '<|im_start|>' + m.role + '\n' + m.content + '<|im_end|>\n' }}{% endfor %}" +
  "{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}";

const dimensions = {
  hidden_size: WIDTH,
  intermediate_size: WIDTH,
  max_position_embeddings: 512,
  num_attention_heads: 2,
  num_hidden_layers: 1,
};

export function tinyLlama(chatTemplate = CHAT_ML): TinyModel {
  const special = ['<|endoftext|>', '<|im_start|>', '<|im_end|>'];
  const printable = Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i));
  // A byte-level vocabulary writes a space as Ġ, a newline as Ċ and a tab as ĉ.
  const tokens = [...special, ...printable, 'Ġ', 'Ċ', 'ĉ', 'Ġt'];
  const layer = (name: string) => `model.layers.0.${name}.weight`;
  const matrices = ['q', 'k', 'v', 'o']
    .map((x) => `self_attn.${x}_proj`)
    .concat('mlp.gate_proj', 'mlp.up_proj', 'mlp.down_proj');
  const tensors = randomTensors([
    ['model.embed_tokens.weight', [tokens.length, WIDTH]],
    ['model.norm.weight', [WIDTH]],
    [layer('input_layernorm'), [WIDTH]],
    [layer('post_attention_layernorm'), [WIDTH]],
    ...matrices.map((name): Shaped => [layer(name), [WIDTH, WIDTH]]),
  ]);
  // With no embedding, the special tokens are never among the likeliest, and a reply runs to its limit.
  tensors['model.embed_tokens.weight'].values.fill(0, 0, special.length * WIDTH);

  const config = {
    ...dimensions,
    model_type: 'llama',
    num_key_value_heads: 2,
    rms_norm_eps: 1e-5,
    rope_theta: 10_000,
    bos_token_id: 1,
    eos_token_id: 2,
  };
  return {
    config,
    tokenizer: tokenizerOf(tokens, special, ['Ġ t']),
    tokenizerConfig: { chat_template: chatTemplate },
    tensors,
  };
}

export function tinyBert(): TinyModel {
  const special = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];
  const tokens = [...special, '.', ':', ...LETTERS, ...LETTERS.map((letter) => `##${letter}`)];
  const withBias = (module: string, shape: number[]): Shaped[] => [
    [`${module}.weight`, shape],
    [`${module}.bias`, [WIDTH]],
  ];
  const dense = [
    'attention.self.query',
    'attention.self.key',
    'attention.self.value',
    'attention.output.dense',
    'intermediate.dense',
    'output.dense',
  ];
  const tensors = randomTensors([
    ['embeddings.word_embeddings.weight', [tokens.length, WIDTH]],
    ['embeddings.position_embeddings.weight', [dimensions.max_position_embeddings, WIDTH]],
    ['embeddings.token_type_embeddings.weight', [2, WIDTH]],
    ...withBias('embeddings.LayerNorm', [WIDTH]),
    ...dense.flatMap((module) => withBias(`encoder.layer.0.${module}`, [WIDTH, WIDTH])),
    ...withBias('encoder.layer.0.attention.output.LayerNorm', [WIDTH]),
    ...withBias('encoder.layer.0.output.LayerNorm', [WIDTH]),
    ...withBias('pooler.dense', [WIDTH, WIDTH]),
  ]);
  const config = { ...dimensions, model_type: 'bert', layer_norm_eps: 1e-12, type_vocab_size: 2 };
  return { config, tokenizer: tokenizerOf(tokens, special), tokenizerConfig: {}, tensors };
}

/** Llamas are saved as bfloat16 and BERTs as float32, like the real ones. */
export function safetensorsOf({ config, tensors }: TinyModel): Buffer {
  const dtype = config.model_type === 'llama' ? 'BF16' : 'F32';
  const header: Record<string, unknown> = { __metadata__: { format: 'pt' } };
  let data = Buffer.alloc(0);
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    const stored =
      dtype === 'F32' ? values : Uint16Array.from(new Uint32Array(values.buffer), (bits) => bits >>> 16);
    header[name] = { dtype, shape, data_offsets: [data.length, data.length + stored.byteLength] };
    data = Buffer.concat([data, new Uint8Array(stored.buffer)]);
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(json.length)).buffer), json, data]);
}

export async function saveAsGguf(model: TinyModel, folder: string, name: string): Promise<string> {
  const source = join(folder, `${name}.safetensors`);
  const path = join(folder, `${name}.gguf`);
  await writeFile(source, safetensorsOf(model));
  await convert({ name, ...model }, source, path);
  return path;
}

type Shaped = [name: string, shape: number[]];

/** Multiples of 1/256 within a half of zero, which bfloat16 holds exactly. */
function randomTensors(shapes: Shaped[]): TinyModel['tensors'] {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return ((seed % 255) - 127) / 256;
  };
  const valuesFor = (shape: number[]) => Float32Array.from({ length: shape.reduce((a, b) => a * b) }, random);
  return Object.fromEntries(shapes.map(([name, shape]) => [name, { shape, values: valuesFor(shape) }]));
}

const tokenizerOf = (tokens: string[], special: string[], merges?: string[]) => ({
  added_tokens: special.map((_, id) => ({ id, special: true })),
  model: { vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges },
});
