import { open } from 'node:fs/promises';
import type { Architecture, Description } from './architecture.ts';
import { bert } from './bert.ts';
import { f32, q8 } from './encodings.ts';
import { field, type Tensor, writeGguf } from './gguf.ts';
import { llama } from './llama.ts';
import { readTensors, type SourceTensor } from './safetensors.ts';

const ARCHITECTURES: Record<string, (description: Description) => Architecture> = { bert, llama };

/** Few enough that the event loop keeps turning. */
const ROWS_PER_SLICE = 128;

/** Turns a safetensors file into an 8-bit GGUF file. `onProgress` hears how many bytes have been read. */
export async function convert(
  description: Description,
  safetensorsPath: string,
  ggufPath: string,
  onProgress?: (bytes: number) => void,
): Promise<void> {
  const family = description.config.model_type ?? 'unknown';
  const architecture = ARCHITECTURES[family]?.(description);
  if (!architecture) throw new Error(`Models of type ${family} cannot be converted`);

  const file = await open(safetensorsPath);
  try {
    let bytesRead = 0;
    const tensors = (await readTensors(file)).flatMap((source): Tensor[] => {
      const name = ggufName(source.name, architecture);
      if (!name) return [];
      const exact = source.shape.length === 1 || architecture.exact?.test(name);
      const headSize = architecture.rotary?.tensors.test(name) ? architecture.rotary.headSize : undefined;
      async function* slices() {
        yield* slicesOf(source, headSize);
        bytesRead += source.bytes;
        onProgress?.(bytesRead);
      }
      return [{ name, shape: source.shape, encoding: exact ? f32 : q8, slices }];
    });
    await writeGguf(
      ggufPath,
      { 'general.name': field.string(description.name), ...architecture.metadata },
      tensors,
    );
  } finally {
    await file.close();
  }
}

/** `model.layers.3.mlp.up_proj.weight` becomes `blk.3.ffn_up.weight`. */
function ggufName(name: string, { modules }: Architecture): string | undefined {
  const dot = name.lastIndexOf('.');
  const layer = name.match(/\d+/)?.[0] ?? '';
  const module = modules[name.slice(0, dot).replace(/\d+/, 'N')];
  return module && module.replace('N', layer) + name.slice(dot);
}

/** Given a `headSize`, each slice is one attention head, interleaved. */
async function* slicesOf(source: SourceTensor, headSize?: number): AsyncIterable<Float32Array> {
  const width = source.shape.at(-1) ?? 1;
  const total = source.shape.reduce((a, b) => a * b);
  const step = (headSize ?? ROWS_PER_SLICE) * width;
  for (let first = 0; first < total; first += step) {
    const values = await source.read(first, Math.min(step, total - first));
    yield headSize ? interleave(values, width) : values;
  }
}

/** transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours. */
function interleave(head: Float32Array, width: number): Float32Array {
  const rows = head.length / width;
  const output = new Float32Array(head.length);
  for (let row = 0; row < rows; row++) {
    const from = Math.floor(row / 2) + (row % 2) * (rows / 2);
    output.set(head.subarray(from * width, (from + 1) * width), row * width);
  }
  return output;
}
