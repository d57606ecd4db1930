import type { Card } from '../../src/persona/card.ts';
import { fillMacros } from '../../src/persona/macros.ts';
import { roleAt } from '../../src/persona/timeline.ts';
import { subcommand } from '../../src/runtime/define.ts';
import type { Person } from '../../src/runtime/platform.ts';
import { counted, excerpt, plain } from '../../src/text.ts';
import { paged } from '../paging.ts';
import { ANSWERS, keptPoint, whoOption } from './casting.ts';

const PER_PAGE = 10;

const shown = (card: Card, reader: Person, text: string, length: number) =>
  plain(excerpt(fillMacros(text.slice(0, length * 10), { char: card.name, user: reader.name }), length));

export const list = subcommand({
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
        const summary = shown(card, caller.person, card.summary, 100);
        return `**${plain(card.name)}** \`${card.id}\`${status}\n${summary}`;
      });
    const missing = parts.filter(({ character }) => !company.get(character));
    const heading = missing
      .map(({ character }) => `\`${character}\` is cast here, but has no card that loads.`)
      .join('\n');
    return paged(lines, String, { heading, page, perPage: PER_PAGE, action: 'character list' });
  },
});

export const show = subcommand({
  name: 'show',
  description: 'Describe a character',
  options: [whoOption],
  async run({ caller, company, casting, policy }, { character }) {
    const card = company.require(character);
    policy.requireMayPlay(card, caller.place);
    const { past, facets, lore, scenario } = roleAt(
      card,
      keptPoint(card, (await casting.of(caller.place)).parts),
    );
    const present = past.at(-1);
    const row = (title: string, text: string | undefined, length = 300) =>
      text && `**${title}:** ${shown(card, caller.person, text, length)}`;
    const lines = [
      `**${plain(card.name)}** \`${card.id}\``,
      shown(card, caller.person, card.summary, 700),
      row('Also called', card.nicknames.join(', ')),
      row('Traits', Object.keys(card.traits).join(', ')),
      row('Facets', facets.map(({ title }) => title).join('; ')),
      row('Scenario', scenario),
      // Only the names of later points are shown, so that a player can choose one without reading the plot.
      present && `**Timeline:** ${card.timeline.map(({ id }) => `\`${id}\``).join(', ')}`,
      present && row(`Now, at ${plain(present.id)}`, present.events),
      lore.length > 0 && `**Lore:** ${counted(lore.length, 'entry', 'entries')}`,
      row('By', card.credits.creator, 100),
      row('Creator’s notes', card.credits.notes),
    ];
    return { text: lines.filter(Boolean).join('\n') };
  },
});
