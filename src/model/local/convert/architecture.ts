import { z } from 'zod';
import { field, type Metadata } from './gguf.ts';

/** A model's name and its parsed JSON files, as transformers saves them. */
export interface Description {
  name: string;
  config: { model_type?: string };
  tokenizer: unknown;
  tokenizerConfig?: unknown;
}

/** How one family of models is laid out in GGUF. */
export interface Architecture {
  metadata: Metadata;
  /** GGUF's name for each module, with `N` for the layer's number. Modules not listed are left out. */
  modules: Record<string, string>;
  /** Matrices that llama.cpp needs unquantized. */
  exact?: RegExp;
  /** Matrices whose rows are interleaved within each attention head. */
  rotary?: { tensors: RegExp; headSize: number };
}

export const transformerSchema = z.object({
  hidden_size: z.number(),
  intermediate_size: z.number(),
  max_position_embeddings: z.number(),
  num_attention_heads: z.number(),
  num_hidden_layers: z.number(),
});

export const transformerMetadata = (family: string, config: z.infer<typeof transformerSchema>): Metadata => ({
  'general.architecture': field.string(family),
  [`${family}.block_count`]: field.uint(config.num_hidden_layers),
  [`${family}.context_length`]: field.uint(config.max_position_embeddings),
  [`${family}.embedding_length`]: field.uint(config.hidden_size),
  [`${family}.feed_forward_length`]: field.uint(config.intermediate_size),
  [`${family}.attention.head_count`]: field.uint(config.num_attention_heads),
});

const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.number(), special: z.boolean() })),
  model: z.object({ vocab: z.record(z.string(), z.number()), merges: z.array(z.string()).default([]) }),
});

const TOKEN_TYPE = { normal: 1, control: 3 };

export function readVocabulary(tokenizer: unknown) {
  const { added_tokens: added, model } = tokenizerSchema.parse(tokenizer);
  const tokens: string[] = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  const special = new Set(added.filter((token) => token.special).map((token) => token.id));
  // Being marked as control is what keeps a message's "<|im_end|>" from being read as that token.
  const types = tokens.map((_, id) => (special.has(id) ? TOKEN_TYPE.control : TOKEN_TYPE.normal));
  return { tokens, special, types, merges: model.merges };
}
