import { z } from 'zod';

const text = z.string().trim().min(1);
const label = text.max(100).refine((value) => !value.includes('\n'), 'must be on one line');

/** A list, where a single entry may stand without its dash. */
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess(
    (value) => (Array.isArray(value) ? value.filter((entry) => entry !== undefined) : [value]),
    z.array(item),
  );

/** Short enough to fit in a button's action beside a person's id. */
export const characterId = z
  .string()
  .normalize('NFKC')
  .toLowerCase()
  .regex(/^[\p{L}\p{M}\p{N}_-]{1,32}$/u, 'must be 1 to 32 letters, digits, - or _');

/** How the character is in one kind of situation. */
const facet = z.strictObject({
  title: label,
  situation: text,
  cues: listOf(text).default([]),
  role: text.optional(),
  emotion: text.optional(),
  behaviour: text.optional(),
  thinking: text.optional(),
  when: text.optional(),
  conflict: text.optional(),
  sources: listOf(text).default([]),
});

/** MRPrompt's Narrative Schema, with what a bot needs besides. */
export const cardSchema = z.strictObject({
  id: characterId.optional(),
  name: label,
  nicknames: listOf(label).default([]),
  avatar: text.max(2048).optional(),
  emoji: text.transform((name) => name.replaceAll(':', '')).optional(),
  summary: text,
  scenario: text.optional(),
  greetings: listOf(text).default([]),
  instructions: text.optional(),
  traits: z.record(label, text).default({}),
  facets: listOf(facet).default([]),
  relationships: z.record(label, text).default({}),
  voice: text.optional(),
  limits: listOf(text).default([]),
  adult: z.stringbool({ error: 'must be true or false' }).default(false),
  clock: z.enum(['real', 'story']).default('real'),
  memory: z.strictObject({ forgetfulness: z.coerce.number().min(0).max(100).default(1) }).prefault({}),
  model: z
    .strictObject({
      temperature: z.coerce.number().min(0).max(2).optional(),
      reply_tokens: z.coerce.number().int().min(16).optional(),
    })
    .default({}),
});

export type Facet = z.output<typeof facet>;

export interface Card extends Omit<z.output<typeof cardSchema>, 'id' | 'avatar'> {
  /** Banks go by it. */
  id: string;
  avatar?: { url: string } | { file: string };
}

export const namesOf = (card: Card): string[] => [card.name, ...card.nicknames];

export const fillMacros = (text: string, card: Card, player: string): string =>
  text.replace(/\{\{(char|user)\}\}/gi, (_, macro: string) =>
    macro.toLowerCase() === 'char' ? card.name : player,
  );
