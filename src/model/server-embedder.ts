import { Problem } from '../problem.ts';
import { SECOND } from '../time.ts';
import { type Embedder, toUnitLength } from './model.ts';
import { connect, type ServerOptions } from './server.ts';
import { explain } from './server-errors.ts';

/** Within what small embedding models read, in any script. */
const MAX_CHARACTERS = 1000;

export function openServerEmbedder(options: ServerOptions & { model: string }): Embedder {
  const { model } = options;
  const client = connect(options, { timeout: 30 * SECOND, maxRetries: 1 });
  return {
    id: `server:${model}`,
    covers: () => true,
    async embed(texts) {
      const input = texts.map((text) => [...text].slice(0, MAX_CHARACTERS).join(''));
      // Left to itself the client asks for base64, and misreads a server that sends numbers anyway.
      const { data } = await client.embeddings
        .create({ model, input, encoding_format: 'float' })
        .catch((error) => {
          throw explain(error, model);
        });
      if (data?.length !== texts.length) throw new Problem('The model server sent no embeddings.');
      return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => toUnitLength(embedding));
    },
    async close() {},
  };
}
