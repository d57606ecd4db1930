import { Problem } from '../src/problem.ts';
import { type Command, type Context, subcommand } from '../src/runtime/define.ts';
import type { Caller } from '../src/runtime/platform.ts';
import {
  idsOf,
  isAmong,
  isPlayerLine,
  isReplyLine,
  type Line,
  peopleIn,
  waiting,
  withTurnState,
} from '../src/runtime/scene.ts';
import { plain } from '../src/text.ts';

const MAX_NAME = 40;
const MAX_DESCRIPTION = 400;

const reset = subcommand({
  name: 'reset',
  description: 'Clear the recent conversation here, keeping long-term memory',
  options: [],
  async run({ caller, scenes, store }) {
    await scenes.change(caller.place.id, (lines) => {
      if (caller.admin || lines.flatMap(peopleIn).every((person) => person === caller.person.id)) return [];
      throw new Problem('Other people are in this scene, so only an admin can reset it.');
    });
    await store.scrub();
    const { platform, parent, audience } = caller.place;
    const threads =
      platform === 'slack' && !parent && audience.kind !== 'direct'
        ? ' Each thread has its own: type `!scene reset` there.'
        : '';
    return {
      text: `The scene is cleared.${threads} Long-term memories are kept; \`/memory wipe\` erases those.`,
    };
  },
});

/** Takes the latest turn's reply, if it had one, off the screen and out of memory. Returns what that turn was to answer. */
async function takeBack({
  caller,
  scenes,
  erasure,
  platform,
  turns,
}: Context): Promise<{ character: string; asked: Line[] }> {
  await turns.enter(caller.place);
  const lines = (await scenes.get(caller.place.id))?.lines ?? [];
  if (waiting(lines).length > 0) throw new Problem('A reply is on its way. Wait for that one first.');
  const at = lines.findLastIndex(isReplyLine);
  const failed = lines
    .slice(at + 1)
    .filter(isPlayerLine)
    .filter((line) => line.failed && mayTouch(caller, line));
  const character = failed.at(-1)?.failed;
  if (character) return { character, asked: failed.filter((line) => line.failed === character) };

  const reply = lines.findLast(isReplyLine);
  const asked = lines.filter((line) => isAmong(line, reply?.answers ?? []));
  if (!reply || asked.length === 0) throw new Problem('There is no reply to take back.');
  if (!mayTouch(caller, reply))
    throw new Problem('The latest reply was to someone else. Only they or an admin can take it back.');
  await platform.withdraw(caller.place, reply.messages);
  await erasure.retract([caller.place.id], reply.messages);
  return { character: reply.character, asked };
}

const mayTouch = ({ admin, person }: Caller, line: Line) => admin || peopleIn(line).includes(person.id);

const retry = subcommand({
  name: 'retry',
  description: 'Replace the latest reply with a new one',
  options: [],
  async run(context) {
    const { caller, scenes, turns } = context;
    const { character, asked } = await takeBack(context);
    await turns.expect(caller.place);
    await scenes.change(caller.place.id, (lines) =>
      withTurnState(lines, idsOf(asked), { awaits: character }),
    );
    await turns.wake(caller.place);
    return { text: 'A new reply is on its way.' };
  },
});

const undo = subcommand({
  name: 'undo',
  description: 'Take back the latest reply and what it answered',
  options: [],
  async run(context) {
    const { caller, erasure } = context;
    const { asked } = await takeBack(context);
    await erasure.retract([caller.place.id], idsOf(asked.filter((line) => mayTouch(caller, line))));
    return { text: 'That exchange is forgotten.' };
  },
});

const playAs = subcommand({
  name: 'as',
  description: 'Play here under another name, with memories of its own',
  options: [
    { name: 'name', description: 'Leave it out to be yourself again', type: 'text' },
    { name: 'description', description: 'What others see in you', type: 'text', prose: true },
  ],
  async run({ caller: { person, place }, people }, { name, description }) {
    if ((name?.length ?? 0) > MAX_NAME || (description?.length ?? 0) > MAX_DESCRIPTION) {
      throw new Problem(`A name can have ${MAX_NAME} characters, and a description ${MAX_DESCRIPTION}.`);
    }
    await people.change(person.id, ({ roles }) => ({
      roles: { ...roles, [place.id]: { name, description, place } },
    }));
    return {
      text: `You now play here as ${name ? `**${plain(name)}**` : 'yourself'}${description ? `: ${plain(description)}` : '.'}`,
    };
  },
});

export const scene: Command = {
  name: 'scene',
  description: 'Steer the conversation here',
  subcommands: [playAs, retry, undo, reset],
};
