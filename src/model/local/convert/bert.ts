import { z } from 'zod';
import {
  type Architecture,
  type Description,
  readVocabulary,
  transformerMetadata,
  transformerSchema,
} from './architecture.ts';
import { field } from './gguf.ts';

const configSchema = transformerSchema.extend({ layer_norm_eps: z.number(), type_vocab_size: z.number() });

const MEAN_POOLING = 1;

/** A BERT sentence encoder with a WordPiece tokenizer, such as e5. */
export function bert(description: Description): Architecture {
  const config = configSchema.parse(description.config);
  const { tokens, special, types } = readVocabulary(description.tokenizer);
  const idOf = (token: string) => field.uint(tokens.indexOf(token));
  // WordPiece marks the pieces that continue a word; llama.cpp marks those that start one.
  const pieces = tokens.map((token, id) => {
    if (special.has(id)) return token;
    return token.startsWith('##') ? token.slice(2) : `▁${token}`;
  });

  return {
    metadata: {
      ...transformerMetadata('bert', config),
      'bert.attention.layer_norm_epsilon': field.float(config.layer_norm_eps),
      'bert.attention.causal': field.bool(false),
      'bert.pooling_type': field.uint(MEAN_POOLING),
      'tokenizer.ggml.model': field.string('bert'),
      'tokenizer.ggml.tokens': field.strings(pieces),
      'tokenizer.ggml.token_type': field.ints(types),
      'tokenizer.ggml.token_type_count': field.uint(config.type_vocab_size),
      'tokenizer.ggml.bos_token_id': idOf('[CLS]'),
      // The misspelling is llama.cpp's.
      'tokenizer.ggml.seperator_token_id': idOf('[SEP]'),
      'tokenizer.ggml.unknown_token_id': idOf('[UNK]'),
      'tokenizer.ggml.padding_token_id': idOf('[PAD]'),
      'tokenizer.ggml.mask_token_id': idOf('[MASK]'),
    },
    modules: {
      'embeddings.word_embeddings': 'token_embd',
      'embeddings.position_embeddings': 'position_embd',
      'embeddings.token_type_embeddings': 'token_types',
      'embeddings.LayerNorm': 'token_embd_norm',
      'encoder.layer.N.attention.self.query': 'blk.N.attn_q',
      'encoder.layer.N.attention.self.key': 'blk.N.attn_k',
      'encoder.layer.N.attention.self.value': 'blk.N.attn_v',
      'encoder.layer.N.attention.output.dense': 'blk.N.attn_output',
      'encoder.layer.N.attention.output.LayerNorm': 'blk.N.attn_output_norm',
      'encoder.layer.N.intermediate.dense': 'blk.N.ffn_up',
      'encoder.layer.N.output.dense': 'blk.N.ffn_down',
      'encoder.layer.N.output.LayerNorm': 'blk.N.layer_output_norm',
    },
    exact: /^(position_embd|token_types)\./,
  };
}
