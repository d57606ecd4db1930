import { z } from 'zod';
import {
  type Architecture,
  type Description,
  readVocabulary,
  transformerMetadata,
  transformerSchema,
} from './architecture.ts';
import { field } from './gguf.ts';

const configSchema = transformerSchema.extend({
  num_key_value_heads: z.number(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.number(),
  eos_token_id: z.number(),
});

const tokenizerConfigSchema = z.object({ chat_template: z.string() });

/** A Llama with SmolLM's tokenizer and tied embeddings. */
export function llama(description: Description): Architecture {
  const config = configSchema.parse(description.config);
  const { chat_template: template } = tokenizerConfigSchema.parse(description.tokenizerConfig);
  const { tokens, types, merges } = readVocabulary(description.tokenizer);
  const headSize = config.hidden_size / config.num_attention_heads;

  return {
    metadata: {
      ...transformerMetadata('llama', config),
      'llama.vocab_size': field.uint(tokens.length),
      'llama.attention.head_count_kv': field.uint(config.num_key_value_heads),
      'llama.attention.layer_norm_rms_epsilon': field.float(config.rms_norm_eps),
      'llama.rope.dimension_count': field.uint(headSize),
      'llama.rope.freq_base': field.float(config.rope_theta),
      'tokenizer.ggml.model': field.string('gpt2'),
      'tokenizer.ggml.pre': field.string('smollm'),
      'tokenizer.ggml.tokens': field.strings(tokens),
      'tokenizer.ggml.token_type': field.ints(types),
      'tokenizer.ggml.merges': field.strings(merges),
      'tokenizer.ggml.bos_token_id': field.uint(config.bos_token_id),
      'tokenizer.ggml.eos_token_id': field.uint(config.eos_token_id),
      'tokenizer.ggml.add_bos_token': field.bool(false),
      'tokenizer.ggml.add_space_prefix': field.bool(false),
      'tokenizer.chat_template': field.string(template),
    },
    modules: {
      'model.embed_tokens': 'token_embd',
      'model.norm': 'output_norm',
      'model.layers.N.input_layernorm': 'blk.N.attn_norm',
      'model.layers.N.self_attn.q_proj': 'blk.N.attn_q',
      'model.layers.N.self_attn.k_proj': 'blk.N.attn_k',
      'model.layers.N.self_attn.v_proj': 'blk.N.attn_v',
      'model.layers.N.self_attn.o_proj': 'blk.N.attn_output',
      'model.layers.N.post_attention_layernorm': 'blk.N.ffn_norm',
      'model.layers.N.mlp.gate_proj': 'blk.N.ffn_gate',
      'model.layers.N.mlp.up_proj': 'blk.N.ffn_up',
      'model.layers.N.mlp.down_proj': 'blk.N.ffn_down',
    },
    rotary: { tensors: /\.attn_[qk]\./, headSize },
  };
}
