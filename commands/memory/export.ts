import { setImmediate } from 'node:timers/promises';
import type { Bank, Entry } from '../../src/memory/bank.ts';
import { type Context, subcommand } from '../../src/runtime/define.ts';
import { counted } from '../../src/text.ts';
import { retentionOf } from './describe.ts';
import { characterOption, handleOf, readableBanks, subjectOf, userOption } from './subject.ts';

const MEMORIES_AT_ONCE = 2000;
/** More than a record's layout adds to it: for the whole, and for each source, which gets a line. */
const LAYOUT_BYTES = { record: 200, source: 20 };

const describeBank = ({ head }: Bank) => ({
  character: head.address.character,
  player: head.names.player,
  scope: head.address.scope.kind,
  portrait: head.portrait,
  story: head.story,
});

const describeEntry = (context: Context, bank: Bank, { memory, strength }: Entry) => ({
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
});

const bytesOf = (record: object, sources: string[] = []) =>
  Buffer.byteLength(JSON.stringify(record)) + LAYOUT_BYTES.record + LAYOUT_BYTES.source * sources.length;

/** The banks of each file. One that is too large for the platform goes on in the next. */
async function* partsOf(context: Context, banks: Bank[]) {
  const most = (context.platform.mostFileBytes ?? Infinity) - LAYOUT_BYTES.record;
  let part: object[] = [];
  let bytes = 0;
  for (const bank of banks) {
    const about = describeBank(bank);
    let memories: object[] | undefined;
    for (const [index, entry] of [...bank.entries.values()].entries()) {
      if (index % MEMORIES_AT_ONCE === 0) await setImmediate();
      // It may have been forgotten during a pause.
      if (!bank.entries.has(entry.memory.id)) continue;
      const memory = describeEntry(context, bank, entry);
      const size = bytesOf(memory, memory.sources);
      if (bytes + size + (memories ? 0 : bytesOf(about)) > most) {
        yield part;
        part = [];
        bytes = 0;
        memories = undefined;
      }
      if (!memories) {
        memories = [];
        part.push({ ...about, memories });
        bytes += bytesOf(about);
      }
      memories.push(memory);
      bytes += size;
    }
  }
  yield part;
}

export const exportAll = subcommand({
  name: 'export',
  description: 'Get what is remembered here as a JSON file',
  options: [userOption, characterOption],
  async run(context, options) {
    const subject = subjectOf(context, options);
    const banks = await readableBanks(context, subject);
    const count = banks.reduce((sum, { entries }) => sum + entries.size, 0);
    if (count === 0) return { text: `Nothing is remembered of ${subject.pronoun} here.` };

    const heading = { person: subject.person, exported: new Date(context.now()).toISOString() };
    const contents: Buffer[] = [];
    for await (const part of partsOf(context, banks))
      contents.push(Buffer.from(`${JSON.stringify({ ...heading, banks: part }, null, 2)}\n`));
    const isSplit = contents.length > 1;
    return {
      text: `Exported the ${counted(count, 'memory', 'memories')} that can come up here${isSplit ? `, in ${contents.length} files` : ''}.`,
      files: contents.map((content, index) => ({
        name: `offbook-memories${isSplit ? `-${index + 1}` : ''}.json`,
        content,
      })),
    };
  },
});
