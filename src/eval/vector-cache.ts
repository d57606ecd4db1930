import { existsSync } from 'node:fs';
import { appendFile, mkdir, open } from 'node:fs/promises';
import { join } from 'node:path';
import { embedderTag } from '../memory/embedding.ts';
import type { Embedder } from '../model/model.ts';
import { digest } from '../store/store.ts';

/** Keeps an embedder's vectors in a file between runs: a line each, by a digest of the text. */
export async function withVectorCache(embedder: Embedder, folder: string): Promise<Embedder> {
  const file = join(folder, `vectors-${embedderTag(embedder)}.txt`);
  const known = new Map<string, Float32Array>();
  await mkdir(folder, { recursive: true });
  if (existsSync(file)) {
    for await (const line of (await open(file)).readLines()) {
      // A line that an interrupted run left unfinished has no full stop.
      const [, key, vector] = /^(\w+) (\S+)\.$/.exec(line) ?? [];
      if (key && vector)
        known.set(key, new Float32Array(Uint8Array.from(Buffer.from(vector, 'base64')).buffer));
    }
  }

  return {
    id: embedder.id,
    covers: (text) => embedder.covers(text),
    close: () => embedder.close(),
    async embed(texts, role) {
      const missing = [...new Set(texts)].filter((text) => !known.has(digest(role, text)));
      if (missing.length > 0) {
        const lines = (await embedder.embed(missing, role)).map((vector, index) => {
          const key = digest(role, missing[index] ?? '');
          known.set(key, vector);
          return `\n${key} ${Buffer.from(vector.slice().buffer).toString('base64')}.`;
        });
        await appendFile(file, lines.join(''));
      }
      return texts.flatMap((text) => known.get(digest(role, text)) ?? []);
    },
  };
}
