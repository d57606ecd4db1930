import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import { withoutReasoning } from './reasoning.ts';

const MOST_TRIES = 6;

/** For a request's `jsonSchema`. */
export function jsonSchemaOf(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema);
  return jsonSchema;
}

/** Finds the object that a model was asked for among its chatter, fences and reasoning, mending it if need be. */
export function readJson<Schema extends z.ZodType>(
  answer: string,
  schema: Schema,
): z.output<Schema> | undefined {
  const text = withoutReasoning(answer);
  const starts = [...text.matchAll(/\{/g)].slice(0, MOST_TRIES).map(({ index }) => index);
  const ends = [...text.matchAll(/\}/g)].slice(-MOST_TRIES).map(({ index }) => index + 1);
  const candidates = [
    ...starts.flatMap((start) => ends.map((end) => () => text.slice(start, end))),
    ...starts.flatMap((start) =>
      [text.length, ends.at(-1)].map((end) => () => jsonrepair(text.slice(start, end))),
    ),
  ];
  for (const candidate of candidates) {
    try {
      return schema.parse(JSON.parse(candidate()));
    } catch {
      // Not this stretch of it.
    }
  }
  return undefined;
}
