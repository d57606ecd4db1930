import { basename } from 'node:path';
import type { LlamaModel, Token } from 'node-llama-cpp';
import PQueue from 'p-queue';
import { messageOf, Problem } from '../../problem.ts';
import type { Embedder } from '../model.ts';
import { e5Small } from './catalog.ts';
import { sha256Of } from './hub.ts';
import { install } from './install.ts';
import { findNamed } from './named.ts';
import type { LocalOptions } from './options.ts';
import { loadModel } from './runtime.ts';
import { coverageOf } from './scripts.ts';

const MAX_TOKENS = 512;
/** A start token, an end token, and a slot that node-llama-cpp keeps free. */
const RESERVED_TOKENS = 3;
/** Tokenizing is synchronous, so text that could never fit is cut beforehand. */
const MAX_CHARACTERS = MAX_TOKENS * 16;

/** Some families were trained with a mark on each text that says which side of a search it is. */
const PREFIXES = [
  { family: /(^|[^a-z0-9])e5[-_ ]/i, query: 'query: ', passage: 'passage: ' },
  { family: /nomic-embed/i, query: 'search_query: ', passage: 'search_document: ' },
];

export async function openLocalEmbedder(options: LocalOptions): Promise<Embedder> {
  const path = options.source ? await findNamed(options.source, options) : await installBuiltIn(options);
  return loadModel(path, (model) => embedderOn(model, path));
}

function installBuiltIn(options: LocalOptions): Promise<string> {
  return install(e5Small, options).catch((cause) => {
    throw new Problem(
      `The embedding model ${e5Small.name} could not be fetched (${messageOf(cause)}). Set OFFBOOK_EMBEDDINGS to a GGUF file, to a model on your server, or to "off".`,
      { cause },
    );
  });
}

async function embedderOn(model: LlamaModel, path: string): Promise<Embedder> {
  const name = basename(path, '.gguf');
  const { general, tokenizer } = model.fileInfo.metadata;
  const prefixes = PREFIXES.find(({ family }) => family.test(`${name} ${general.name}`));
  const contextSize = Math.min(MAX_TOKENS, model.trainContextSize);
  // An encoder must see the whole text in one batch.
  const context = await model.createEmbeddingContext({
    contextSize,
    batchSize: contextSize,
    threads: model.llama.maxThreads,
  });
  // Each text takes its own place in the queue, so a query waits for one passage at most.
  const queue = new PQueue({ concurrency: 1 });

  async function embedOne(text: string): Promise<Float32Array> {
    const tokens = model.tokenize(text.slice(0, MAX_CHARACTERS)).slice(0, contextSize - RESERVED_TOKENS);
    // No tokens would give no vector.
    const { vector } = await context.getEmbeddingFor(tokens.length > 0 ? tokens : '.');
    const length = Math.hypot(...vector);
    return Float32Array.from(vector, (value) => value / length);
  }

  return {
    id: `${name}@${(await sha256Of(path)).slice(0, 12)}`,
    covers: coverageOf(tokenizer.ggml.tokens.length, (id) => model.detokenize([id as Token])),
    async embed(texts, role) {
      const prefix = prefixes?.[role] ?? '';
      const priority = role === 'query' ? 1 : 0;
      try {
        return await Promise.all(texts.map((text) => queue.add(() => embedOne(prefix + text), { priority })));
      } catch (cause) {
        throw new Problem(`The embedding model ${name} failed (${messageOf(cause)}).`, { cause });
      }
    },
    // Going through the queue lets the text under way finish. Those still waiting fail at once.
    close: () => queue.add(() => model.dispose(), { priority: 2 }),
  };
}
