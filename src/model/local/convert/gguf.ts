import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type GGUFTypedMetadata, GGUFValueType, serializeGgufMetadata } from '@huggingface/gguf';
import type { Encoding } from './encodings.ts';

const ALIGNMENT = 32;

export const field = {
  string: (value: string) => ({ type: GGUFValueType.STRING, value }),
  uint: (value: number) => ({ type: GGUFValueType.UINT32, value }),
  float: (value: number) => ({ type: GGUFValueType.FLOAT32, value }),
  bool: (value: boolean) => ({ type: GGUFValueType.BOOL, value }),
  strings: (value: string[]) => ({ type: GGUFValueType.ARRAY, subType: GGUFValueType.STRING, value }),
  ints: (value: number[]) => ({ type: GGUFValueType.ARRAY, subType: GGUFValueType.INT32, value }),
};

export type Metadata = Record<string, ReturnType<(typeof field)[keyof typeof field]>>;

export interface Tensor {
  name: string;
  /** Rows first, as in PyTorch. */
  shape: number[];
  encoding: Encoding;
  /** The values, some whole rows at a time, so that no tensor is ever all in memory. */
  slices(): AsyncIterable<Float32Array>;
}

export async function writeGguf(path: string, metadata: Metadata, tensors: Tensor[]): Promise<void> {
  async function* contents() {
    const head = Buffer.concat([header(metadata, tensors.length), ...directory(tensors)]);
    yield head;
    yield padding(head.length);
    for (const tensor of tensors) {
      for await (const slice of tensor.slices()) yield tensor.encoding.encode(slice);
      yield padding(bytesOf(tensor));
    }
  }
  await pipeline(contents, createWriteStream(path, { flush: true }));
}

function header(metadata: Metadata, tensorCount: number): Uint8Array {
  const counts = {
    version: field.uint(3),
    tensor_count: { type: GGUFValueType.UINT64, value: BigInt(tensorCount) },
    kv_count: { type: GGUFValueType.UINT64, value: BigInt(Object.keys(metadata).length) },
  };
  // The directory of tensors must follow with no padding between.
  return serializeGgufMetadata({ ...counts, ...metadata } as GGUFTypedMetadata, { alignment: 1 });
}

function* directory(tensors: Tensor[]): Iterable<Uint8Array> {
  let offset = 0;
  for (const tensor of tensors) {
    const name = Buffer.from(tensor.name);
    yield* [uint64(name.length), name];
    yield* [uint32(tensor.shape.length), ...tensor.shape.toReversed().map(uint64)];
    yield* [uint32(tensor.encoding.type), uint64(offset)];
    offset += bytesOf(tensor) + padding(bytesOf(tensor)).length;
  }
}

const bytesOf = ({ shape, encoding }: Tensor) => encoding.bytesFor(shape.reduce((a, b) => a * b));
const padding = (length: number) => new Uint8Array((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
const uint32 = (value: number) => new Uint8Array(Uint32Array.of(value).buffer);
const uint64 = (value: number) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
