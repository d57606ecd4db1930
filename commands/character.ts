import { fillMacros } from '../src/persona/card.ts';
import { Problem } from '../src/problem.ts';
import { MODES } from '../src/runtime/casting.ts';
import { type Command, type Context, subcommand } from '../src/runtime/define.ts';
import { describeAudience, MEMORY_MODES } from '../src/runtime/scopes.ts';
import { excerpt, plain } from '../src/text.ts';

import { paged } from './paging.ts';

const PER_PAGE = 10;

export const ANSWERS: Record<(typeof MODES)[number], string> = {
  always: 'answers every message',
  named: 'answers when named or replied to',
  natural: 'joins in when there is reason to',
};

async function requireDirector({ caller, isManager }: Context): Promise<void> {
  if (caller.place.audience.kind === 'direct' || (await isManager())) return;
  throw new Problem(
    'Only an admin or a manager can change who plays here. /scene new opens a thread of your own.',
  );
}

export const memoryOption = {
  name: 'memory',
  description: 'here: a storyline of its own; off: remember nothing',
  type: 'text',
  choices: MEMORY_MODES,
} as const;

const list = subcommand({
  name: 'list',
  description: 'List the characters, and who plays here',
  options: [{ name: 'page', description: 'Which page', type: 'integer' }],
  async run({ caller, company, casting, policy, defaultCharacter }, { page }) {
    const { parts } = await casting.of(caller.place);
    const lines = company.all
      .filter((card) => policy.mayPlay(card, caller.place))
      .map((card) => {
        const mode = parts.find(({ character }) => character === card.id)?.mode;
        const standsIn = parts.length === 0 && card.id === defaultCharacter;
        const status = mode
          ? ` · plays here, ${ANSWERS[mode]}`
          : standsIn
            ? ' · answers mentions and DMs'
            : '';
        const summary = plain(excerpt(fillMacros(card.summary, card, 'you'), 100));
        return `**${plain(card.name)}** \`${card.id}\`${status}\n${summary}`;
      });
    const missing = parts.filter(({ character }) => !company.get(character));
    const heading = missing
      .map(({ character }) => `\`${character}\` is cast here, but has no card that loads.`)
      .join('\n');
    return paged(lines, String, { heading, page, perPage: PER_PAGE, action: 'character list' });
  },
});

const cast = subcommand({
  name: 'cast',
  description: 'Have a character play here',
  options: [
    { name: 'character', description: 'Who', type: 'character', required: true },
    { name: 'mode', description: 'When they answer (always, unless you say)', type: 'text', choices: MODES },
    memoryOption,
  ],
  async run(context, { character, mode = 'always', memory }) {
    await requireDirector(context);
    const { caller, company, casting, now } = context;
    const card = company.require(character);
    context.policy.requireMayPlay(card, caller.place);
    const changed = await casting.change(caller.place, ({ parts }) => ({
      parts: [
        ...parts.filter((part) => part.character !== card.id),
        { character: card.id, mode, since: now() },
      ],
      ...(memory && { memory }),
    }));
    const audience = describeAudience(caller.place, changed.memory);
    return { text: `**${plain(card.name)}** now plays here, and ${ANSWERS[mode]}.\n${audience}` };
  },
});

const dismiss = subcommand({
  name: 'dismiss',
  description: 'Have a character leave this place, keeping their memories',
  options: [{ name: 'character', description: 'Who (everyone, unless you say)', type: 'character' }],
  async run(context, { character }) {
    await requireDirector(context);
    const { caller, company, casting } = context;
    // A character whose card is gone can still be dismissed by id.
    const id = character && (company.find(character)?.id ?? character);
    const leaves = (part: { character: string }) => id === undefined || part.character === id;
    const leaving = (await casting.of(caller.place)).parts.filter(leaves);
    if (leaving.length === 0)
      throw new Problem(id ? 'That character is not cast here.' : 'Nobody is cast here.');
    await casting.dismiss(
      caller.place,
      leaving.map(({ character }) => character),
      context.now(),
    );
    const names = leaving.map((part) => `**${plain(company.get(part.character)?.name ?? part.character)}**`);
    return { text: `${names.join(', ')} will no longer play here. Their memories are kept.` };
  },
});

export const character: Command = {
  name: 'character',
  description: 'Choose who plays here',
  subcommands: [list, cast, dismiss],
};
