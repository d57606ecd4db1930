import type { FileHandle } from 'node:fs/promises';
import { z } from 'zod';

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

export interface SourceTensor {
  name: string;
  shape: number[];
  bytes: number;
  /** Reads `count` values, starting with value number `first`. */
  read(first: number, count: number): Promise<Float32Array>;
}

/** Lists the tensors of a safetensors file: a header's length, the header in JSON, then the data. */
export async function readTensors(file: FileHandle): Promise<SourceTensor[]> {
  async function bytesAt(position: number, length: number): Promise<ArrayBuffer> {
    const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, position);
    if (bytesRead < length) throw new Error('The safetensors file ends early');
    return buffer.buffer;
  }

  const headerLength = Number(new DataView(await bytesAt(0, 8)).getBigUint64(0, true));
  const { __metadata__, ...entries } = JSON.parse(new TextDecoder().decode(await bytesAt(8, headerLength)));

  return Object.entries(entries).map(([name, entry]) => {
    const { dtype, shape, data_offsets: offsets } = entrySchema.parse(entry);
    const start = 8 + headerLength + offsets[0];
    return {
      name,
      shape,
      bytes: offsets[1] - offsets[0],
      async read(first, count) {
        if (dtype === 'F32') return new Float32Array(await bytesAt(start + first * 4, count * 4));
        if (dtype === 'BF16') return widen(new Uint16Array(await bytesAt(start + first * 2, count * 2)));
        throw new Error(`${name} is of type ${dtype}, which cannot be converted`);
      },
    };
  });
}

/** A bfloat16 is the upper half of a float32. */
function widen(halves: Uint16Array): Float32Array {
  const bits = new Uint32Array(halves.length);
  for (let i = 0; i < bits.length; i++) bits[i] = (halves[i] ?? 0) << 16;
  return new Float32Array(bits.buffer);
}
