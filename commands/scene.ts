import { Problem } from '../src/problem.ts';
import { type Command, type Context, subcommand } from '../src/runtime/define.ts';
import { isAmong, isReplyLine, peopleIn, type ReplyLine, withTurnState } from '../src/runtime/scene.ts';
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
    return { text: 'The scene is cleared. Long-term memories are kept; `/memory wipe` erases those.' };
  },
});

/** Takes the latest reply off the screen and out of every kind of memory. */
async function withdrawLatest({ caller, scenes, erasure, platform }: Context): Promise<ReplyLine> {
  const lines = (await scenes.get(caller.place.id))?.lines ?? [];
  const reply = lines.findLast(isReplyLine);
  if (!reply || !lines.some((line) => isAmong(line, reply.answers)))
    throw new Problem('There is no reply to take back.');
  if (!caller.admin && !reply.people.includes(caller.person.id)) {
    throw new Problem('The latest reply was to someone else. Only they or an admin can take it back.');
  }
  await platform.withdraw(caller.place, reply.messages);
  await erasure.retract([caller.place.id], reply.messages);
  return reply;
}

const retry = subcommand({
  name: 'retry',
  description: 'Replace the latest reply with a new one',
  options: [],
  async run(context) {
    const { caller, scenes, turns } = context;
    const { answers, character, name } = await withdrawLatest(context);
    await scenes.change(caller.place.id, (lines) => withTurnState(lines, answers, { awaits: character }));
    await turns.wake(caller.place);
    return { text: `${plain(name)} will answer again.` };
  },
});

const undo = subcommand({
  name: 'undo',
  description: 'Take back the latest reply and what it answered',
  options: [],
  async run(context) {
    const { caller, scenes, erasure } = context;
    const { answers, name } = await withdrawLatest(context);
    const lines = (await scenes.get(caller.place.id))?.lines ?? [];
    const mine = lines.filter(
      (line) => isAmong(line, answers) && (caller.admin || peopleIn(line).includes(caller.person.id)),
    );
    await erasure.retract(
      [caller.place.id],
      mine.flatMap(({ messages }) => messages),
    );
    return { text: `${plain(name)} has forgotten that exchange.` };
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
      roles: { ...roles, [place.id]: { name, description } },
    }));
    return { text: name ? `You now play here as **${plain(name)}**.` : 'You now play here as yourself.' };
  },
});

export const scene: Command = {
  name: 'scene',
  description: 'Steer the conversation here',
  subcommands: [playAs, retry, undo, reset],
};
