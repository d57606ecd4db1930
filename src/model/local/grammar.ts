import type { Llama, LlamaGrammar } from 'node-llama-cpp';
import { z } from 'zod';

/** llama.cpp spells a bound out as that many rules, and refuses a grammar with too many. */
const LARGEST_BOUND = 500;

const union = z.looseObject({ anyOf: z.array(z.unknown()) });
const shortRange = z
  .object({ type: z.literal('integer'), minimum: z.int(), maximum: z.int() })
  .refine(({ minimum, maximum }) => maximum - minimum <= LARGEST_BOUND);

/** A grammar that holds the model to a JSON Schema. Optional properties are always written. */
export function grammarFor(llama: Llama, jsonSchema: Record<string, unknown>): Promise<LlamaGrammar> {
  return llama.createGrammarForJsonSchema(JSON.parse(JSON.stringify(jsonSchema), toSupported));
}

/** node-llama-cpp knows `anyOf` only as `oneOf`, and ignores the bounds of numbers. */
function toSupported(key: string, value: unknown): unknown {
  if (['maxLength', 'maxItems'].includes(key) && Number(value) > LARGEST_BOUND) return undefined;

  const choices = union.safeParse(value).data;
  if (choices) {
    const { anyOf, ...rest } = choices;
    return { ...rest, oneOf: anyOf };
  }

  const range = shortRange.safeParse(value).data;
  if (range)
    return { enum: Array.from({ length: range.maximum - range.minimum + 1 }, (_, i) => range.minimum + i) };
  return value;
}
