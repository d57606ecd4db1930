import { subcommand } from '../../src/runtime/define.ts';
import { counted } from '../../src/text.ts';
import { retentionOf } from './describe.ts';
import { characterOption, handleOf, readableBanks, subjectOf, userOption } from './subject.ts';

export const exportAll = subcommand({
  name: 'export',
  description: 'Get what is remembered here as a JSON file',
  options: [userOption, characterOption],
  async run(context, options) {
    const subject = subjectOf(context, options);
    const banks = (await readableBanks(context, subject)).map((bank) => ({
      character: bank.head.address.character,
      player: bank.head.names.player,
      scope: bank.head.address.scope.kind,
      portrait: bank.head.portrait,
      story: bank.head.story,
      memories: Array.from(bank.entries.values(), ({ memory, strength }) => ({
        id: handleOf(bank, memory.id),
        kind: memory.kind,
        at: new Date(memory.at).toISOString(),
        speaker: memory.kind === 'episode' ? memory.speaker : undefined,
        text: memory.text,
        sources: memory.kind === 'episode' ? undefined : memory.sources.map((id) => handleOf(bank, id)),
        significance: memory.significance,
        retention: Number(retentionOf(context, bank, memory).toFixed(3)),
        pinned: strength.pinned || undefined,
        outdated: bank.currentOf(memory) && true,
      })),
    }));
    const count = banks.reduce((sum, { memories }) => sum + memories.length, 0);
    if (count === 0) return { text: `Nothing is remembered of ${subject.pronoun} here.` };
    const exported = { person: subject.person, exported: new Date(context.now()).toISOString(), banks };
    return {
      text: `Exported the ${counted(count, 'memory', 'memories')} that can come up here.`,
      file: { name: 'offbook-memories.json', content: `${JSON.stringify(exported, null, 2)}\n` },
    };
  },
});
