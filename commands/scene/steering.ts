import { Problem } from '../../src/problem.ts';
import { type Context, subcommand } from '../../src/runtime/define.ts';
import {
  idsOf,
  isAmong,
  isPlayerLine,
  isReplyLine,
  type Line,
  peopleIn,
  type ReplyLine,
  waiting,
  withTurnState,
} from '../../src/runtime/scene.ts';

const replyOption = {
  name: 'reply',
  description: 'The reply whose button was pressed',
  type: 'integer',
  hidden: true,
} as const;

/** The scene, if nothing is under way in it, and which of its lines the caller may steer. */
async function stillScene({ caller, isManager, scenes, turns, policy }: Context) {
  await policy.admit(caller.person, caller.place);
  await turns.enter(caller.place);
  const lines = (await scenes.get(caller.place.id))?.lines ?? [];
  if (waiting(lines).length > 0) throw new Problem('A reply is on its way. Wait for that one first.');
  const steersAll = await isManager();
  return { lines, maySteer: (line: Line) => steersAll || peopleIn(line).includes(caller.person.id) };
}

function latestReply(
  { lines, maySteer }: Awaited<ReturnType<typeof stillScene>>,
  token: number | undefined,
): ReplyLine {
  const reply = lines.findLast(isReplyLine);
  if (token !== undefined && token !== reply?.token) throw new Problem('That is no longer the latest reply.');
  if (!reply) throw new Problem('There is no reply to take back or carry on.');
  if (!maySteer(reply))
    throw new Problem('The latest reply was to someone else. Only they, an admin or a manager can steer it.');
  return reply;
}

/** Takes the latest turn's reply, if it had one, off the screen and out of memory. Returns what that turn was to answer. */
async function takeBack(context: Context, token: number | undefined) {
  const { caller, erasure, platform } = context;
  const scene = await stillScene(context);
  const { lines, maySteer } = scene;
  const sinceReply = token === undefined ? lines.slice(Math.max(lines.findLastIndex(isReplyLine), 0)) : [];
  const failed = sinceReply.filter((line) => line.failed && maySteer(line));
  const character = failed.at(-1)?.failed;
  if (character) return { character, asked: failed.filter((line) => line.failed === character), maySteer };

  const reply = latestReply(scene, token);
  const asked = lines.filter((line) => isAmong(line, reply.answers));
  if (asked.length === 0) throw new Problem('There is no reply to take back.');
  await platform.withdraw(caller.place, reply.messages);
  await erasure.retract([caller.place.id], reply.messages);
  return { character: reply.character, asked, maySteer };
}

async function callFor({ caller, scenes, turns }: Context, character: string, lines: Line[]): Promise<void> {
  const state = { awaits: character, next: [], askedBy: caller.person };
  await turns.expect(caller.place);
  await scenes.change(caller.place.id, (all) => withTurnState(all, idsOf(lines), () => state));
  await turns.wake(caller.place);
}

export const retry = subcommand({
  name: 'retry',
  description: 'Replace the latest reply with a new one',
  options: [replyOption],
  async run(context, { reply }) {
    // A reply must not be taken away for a new one that a limit would then refuse.
    await context.policy.requireRoom(context.caller.person, context.caller.place);
    const { character, asked } = await takeBack(context, reply);
    await callFor(context, character, asked);
    return { text: 'A new reply is on its way.' };
  },
});

export const undo = subcommand({
  name: 'undo',
  description: 'Take back the latest reply and what it answered',
  options: [replyOption],
  async run(context, { reply }) {
    const { caller, erasure, scenes } = context;
    const { asked, maySteer } = await takeBack(context, reply);
    await erasure.retract([caller.place.id], idsOf(asked.filter(isPlayerLine).filter(maySteer)));
    await scenes.change(caller.place.id, (lines) => withTurnState(lines, idsOf(asked), () => ({})));
    return { text: 'That exchange is forgotten.' };
  },
});

export const goOn = subcommand({
  name: 'continue',
  description: 'Have the character who spoke last go on',
  options: [replyOption],
  async run(context, { reply: token }) {
    const reply = latestReply(await stillScene(context), token);
    await callFor(context, reply.character, [reply]);
    return { text: 'More is on its way.' };
  },
});
