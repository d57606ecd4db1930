import type { Llama, LlamaGrammar } from 'node-llama-cpp';

/** llama.cpp spells a bound out as that many rules, and refuses a grammar with too many. */
const LARGEST_BOUND = 500;

/** A grammar that holds the model to a JSON Schema. Every property gets written, and ranges of numbers are not held. */
export function grammarFor(llama: Llama, jsonSchema: Record<string, unknown>): Promise<LlamaGrammar> {
  return llama.createGrammarForJsonSchema(JSON.parse(JSON.stringify(jsonSchema), toSupported));
}

function toSupported(key: string, value: unknown): unknown {
  if (['maxLength', 'maxItems'].includes(key) && typeof value === 'number' && value > LARGEST_BOUND)
    return undefined;
  // zod writes unions and nullables as `anyOf`, which node-llama-cpp knows only as `oneOf`.
  if (value && typeof value === 'object' && 'anyOf' in value && Array.isArray(value.anyOf)) {
    const { anyOf, ...rest } = value;
    return { ...rest, oneOf: anyOf };
  }
  return value;
}
