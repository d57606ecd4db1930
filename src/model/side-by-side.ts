import type { Embedder } from './model.ts';

/** Two embedders as one. Their vectors are joined so that a cosine is theirs averaged, the second's with this share. */
export function sideBySide(first: Embedder, second: Embedder, share: number): Embedder {
  const [firstScale, secondScale] = [Math.sqrt(1 - share), Math.sqrt(share)];
  return {
    id: `${first.id} + ${share} ${second.id}`,
    covers: (text) => first.covers(text) && second.covers(text),
    async embed(texts, role) {
      const [firsts, seconds] = await Promise.all([first.embed(texts, role), second.embed(texts, role)]);
      return firsts.map((vector, index) =>
        Float32Array.of(
          ...vector.map((value) => value * firstScale),
          ...(seconds[index] ?? []).map((value) => value * secondScale),
        ),
      );
    },
    async close() {
      await Promise.all([first.close(), second.close()]);
    },
  };
}
