import { z } from 'zod';

/** A call that Slack answers with `ok: false`. It is `malformed` if no state of the workspace would excuse it. */
export class Refusal extends Error {
  constructor(
    code: string,
    readonly malformed = false,
  ) {
    super(code);
  }
}

const flag = z.boolean().optional();
const style = z.strictObject({ bold: flag, italic: flag, strike: flag, code: flag }).optional();
const Run = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: z.string().min(1), style }),
  z.strictObject({ type: z.literal('link'), url: z.url(), text: z.string().min(1), style }),
  z.object({ type: z.enum(['user', 'usergroup', 'broadcast']) }),
]);
const Passage = z.strictObject({
  type: z.enum(['rich_text_section', 'rich_text_quote', 'rich_text_preformatted']),
  elements: z.array(Run).min(1),
});
const Button = z.strictObject({
  type: z.literal('button'),
  action_id: z.string().max(255),
  text: z.strictObject({ type: z.literal('plain_text'), text: z.string().min(1).max(75) }),
  value: z.string().min(1).max(2000),
  style: z.enum(['primary', 'danger']).optional(),
});
const Actions = z.strictObject({
  type: z.literal('actions'),
  block_id: z.string().min(1).max(255),
  elements: z
    .array(Button)
    .min(1)
    .max(25)
    .refine((buttons) => new Set(buttons.map((button) => button.action_id)).size === buttons.length),
});
/** Only the kinds of block that the stand-in can show. */
const Blocks = z
  .array(
    z.union([
      z.strictObject({
        type: z.literal('rich_text'),
        block_id: z.string().max(255).optional(),
        elements: z.array(Passage).min(1),
      }),
      Actions,
    ]),
  )
  .max(50);

/** A message as a person sees it. */
export interface Screen {
  /** Styles are spelt as in Markdown, so italics read `*waves*` as they do on Discord. Nothing is escaped. */
  text: string;
  buttons: (z.infer<typeof Button> & { block_id: string })[];
}

/** Lays a message out or refuses it, and calls `pinged` for each ping in it. */
export function display(
  message: { text?: string; blocks?: unknown },
  pinged: (ping: string) => void,
): Screen {
  const { text = '' } = message;
  const blocks = Blocks.safeParse(message.blocks ?? []).data;
  if (!blocks) throw new Refusal('invalid_blocks', true);
  if (!text.trim() && blocks.length === 0) throw new Refusal('no_text', true);
  if (text.length > 4000) throw new Refusal('msg_too_long', true);

  const passages = blocks.flatMap((block) => (block.type === 'rich_text' ? block.elements : []));
  const runs = passages.flatMap((passage) => passage.elements);
  const length = runs.reduce((sum, run) => sum + ('text' in run ? run.text.length : 0), 0);
  if (length > 12_000) throw new Refusal('msg_blocks_too_long', true);

  for (const token of text.match(/<[@!][^>]*>/g) ?? []) pinged(token);
  for (const run of runs) if (!('text' in run)) pinged(run.type);

  return {
    text: blocks.length > 0 ? passages.map(readPassage).join('\n') : decode(text),
    buttons: blocks.flatMap((block) =>
      block.type === 'actions'
        ? block.elements.map((button) => ({ ...button, block_id: block.block_id }))
        : [],
    ),
  };
}

const MARKS = [
  ['strike', '~~'],
  ['italic', '*'],
  ['bold', '**'],
  ['code', '`'],
] as const;

function readPassage({ type, elements }: z.infer<typeof Passage>): string {
  const text = elements.map(readRun).join('');
  if (type === 'rich_text_preformatted') return `\`\`\`\n${text}\n\`\`\``;
  return type === 'rich_text_quote' ? text.replace(/^/gm, '> ') : text;
}

function readRun(run: z.infer<typeof Run>): string {
  if (!('text' in run)) return `@${run.type}`;
  const words = run.type === 'link' ? `[${run.text}](${run.url})` : run.text;
  return MARKS.reduceRight((inner, [name, mark]) => (run.style?.[name] ? mark + inner + mark : inner), words);
}

const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const decode = (text: string) =>
  Object.entries(ENTITIES).reduceRight((result, [sign, entity]) => result.replaceAll(entity, sign), text);

/** What Slack makes of typed text. `<@U1PERSON>` and `<!subteam^S1GROUP>` are mentions picked from the menu. */
export const encode = (typed: string) =>
  typed.replace(
    /<@U\w+>|<!subteam\^S\w+>|[&<>]/g,
    (match) => ENTITIES[match as keyof typeof ENTITIES] ?? match,
  );
