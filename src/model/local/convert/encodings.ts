import { GGMLQuantizationType } from '@huggingface/gguf';

/** A way to store a tensor's values in a GGUF file. */
export interface Encoding {
  type: GGMLQuantizationType;
  bytesFor(count: number): number;
  encode(values: Float32Array): Uint8Array;
}

export const f32: Encoding = {
  type: GGMLQuantizationType.F32,
  bytesFor: (count) => count * 4,
  encode: (values) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
};

const BLOCK_VALUES = 32;
const BLOCK_BYTES = 2 + BLOCK_VALUES;

/** Blocks of 32 values: a float16 scale, then a signed byte for each. A row must be whole blocks. */
export const q8: Encoding = {
  type: GGMLQuantizationType.Q8_0,
  bytesFor: (count) => (count / BLOCK_VALUES) * BLOCK_BYTES,
  encode(values) {
    const output = new DataView(new ArrayBuffer(q8.bytesFor(values.length)));
    for (let from = 0, to = 0; from < values.length; from += BLOCK_VALUES, to += BLOCK_BYTES) {
      let peak = 0;
      for (let i = 0; i < BLOCK_VALUES; i++) peak = Math.max(peak, Math.abs(values[from + i] ?? 0));
      if (peak === 0) continue;
      output.setUint16(to, float16Bits(peak / 127), true);
      const gain = 127 / peak;
      for (let i = 0; i < BLOCK_VALUES; i++)
        output.setInt8(to + 2 + i, Math.round((values[from + i] ?? 0) * gain));
    }
    return new Uint8Array(output.buffer);
  },
};

/** For a positive number within range. Node 20 has no Float16Array. */
function float16Bits(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  // The significand's leading 1, which subnormals lack, carries into the exponent and makes its bias 15.
  return ((exponent + 14) << 10) + Math.round(value * 2 ** (10 - exponent));
}
