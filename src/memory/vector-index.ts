/** A byte for each dimension is a quarter of the size, and moves a cosine by less than 0.002. */
export function packVector(vector: Float32Array): string {
  const peak = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Buffer.from(Int8Array.from(vector, (value) => Math.round((value / peak) * 127)).buffer).toString(
    'base64',
  );
}

/** The vectors of numbered passages, in one block for a quick scan. */
export class VectorIndex {
  /** How many vectors it holds, and their sum at unit length. */
  count = 0;
  total = new Float64Array(0);
  #dimensions = 0;
  #values = new Int8Array(0);
  /** One over each vector's length, or 0 where a passage has none. */
  #scales = new Float32Array(0);

  get bytes(): number {
    return this.#values.length;
  }

  /** `passages` is how many there are so far, so that room is made for them all at once. */
  set(passage: number, packed: string, passages = passage + 1): void {
    const dimensions = Buffer.byteLength(packed, 'base64');
    if (this.#dimensions === 0) {
      this.#dimensions = dimensions;
      this.total = new Float64Array(dimensions);
    }
    if (dimensions !== this.#dimensions) return;
    if (passage >= this.#scales.length) this.#grow(Math.ceil(passages * 1.1) + 8);
    this.#tally(passage, -1);
    const values = this.#values;
    const start = passage * dimensions;
    Buffer.from(values.buffer).write(packed, start, 'base64');
    let squares = 0;
    for (let at = start; at < start + dimensions; at++)
      squares += (values[at] as number) * (values[at] as number);
    this.#scales[passage] = squares && 1 / Math.sqrt(squares);
    this.#tally(passage, 1);
  }

  clear(passage: number): void {
    this.#tally(passage, -1);
    this.#values.fill(0, passage * this.#dimensions, (passage + 1) * this.#dimensions);
    this.#scales.fill(0, passage, passage + 1);
  }

  /** Each passage's dot product with a query, or NaN where it has no vector. */
  similarities(query: Float32Array, passages: number): Float32Array {
    const result = new Float32Array(passages).fill(Number.NaN);
    if (query.length !== this.#dimensions) return result;
    for (let passage = 0; passage < Math.min(passages, this.#scales.length); passage++) {
      const scale = this.#scales[passage] as number;
      if (scale) result[passage] = dot(query, this.#values, passage * query.length) * scale;
    }
    return result;
  }

  #tally(passage: number, sign: 1 | -1): void {
    const scale = sign * (this.#scales[passage] ?? 0);
    if (scale === 0) return;
    const { total } = this;
    const values = this.#values;
    const start = passage * total.length;
    this.count += sign;
    for (let index = 0; index < total.length; index++) {
      total[index] = (total[index] as number) + (values[start + index] as number) * scale;
    }
  }

  #grow(capacity: number): void {
    const [values, scales] = [this.#values, this.#scales];
    this.#values = new Int8Array(capacity * this.#dimensions);
    this.#scales = new Float32Array(capacity);
    this.#values.set(values);
    this.#scales.set(scales);
  }
}

/** Four sums, so that the processor need not wait for each addition before the next. */
function dot(query: Float32Array, values: Int8Array, start: number): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let index = 0;
  for (let at = start; index + 3 < query.length; index += 4, at += 4) {
    a += (query[index] as number) * (values[at] as number);
    b += (query[index + 1] as number) * (values[at + 1] as number);
    c += (query[index + 2] as number) * (values[at + 2] as number);
    d += (query[index + 3] as number) * (values[at + 3] as number);
  }
  for (; index < query.length; index++) a += (query[index] as number) * (values[start + index] as number);
  return a + b + c + d;
}
