import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { startDiscord } from '../fakes/discord/index.ts';
import { startSlack } from '../fakes/slack/index.ts';
import { startEcho } from '../support/echo.ts';
import { tempFolder } from '../support/folders.ts';
import { launch } from '../support/program.ts';
import { prose } from './material.ts';
import { PROBED } from './timing.ts';

/** Leaves a reply time to be posted and stored, and keeps within Discord's 50 requests a second. */
const PAUSE = 90;

function whenPrinted({ child, output, ended }, stream, pattern) {
  const seen = output[stream].length;
  return new Promise<any>((resolve, reject) => {
    ended.then(({ stderr }) => reject(new Error(stderr)));
    const look = () => {
      const text = output[stream].slice(seen);
      if (pattern.test(text) && child[stream].off('data', look)) resolve({ text });
    };
    child[stream].on('data', look);
  });
}

/** Most prompts must show the work that is being measured. */
export function expectInMost(requests, showsWork) {
  expect(requests.filter(({ prompt }) => showsWork(prompt)).length).toBeGreaterThan(requests.length / 2);
}

/** The built program behind one interface, with a model that answers at once. Alice talks in her DM. */
export async function setStage(platform: 'Discord' | 'Slack' | 'Terminal', settings = {}) {
  const service: any = await { Discord: startDiscord, Slack: startSlack, Terminal: () => undefined }[
    platform
  ]();
  onTestFinished(() => service?.close());
  const model = await startEcho();
  // Consolidation is no part of a turn.
  model.onUpkeep = () => new Promise(() => {});
  const folder = tempFolder();
  const env = {
    ...service?.env,
    OPENAI_BASE_URL: model.url,
    OFFBOOK_MODEL: 'echo',
    OFFBOOK_EMBEDDINGS: 'echo',
    OFFBOOK_DATA_DIR: folder,
    OFFBOOK_LIMIT_PERSON: 'off',
    OFFBOOK_LIMIT_SERVER: 'off',
    OFFBOOK_LIMIT_STRANGERS: 'off',
    ...settings,
  };
  const alice = service?.people.alice;
  let bot;
  const type = (line, expected) => {
    const printed = whenPrinted(bot, 'stdout', expected);
    bot.child.stdin.write(`${line}\n`);
    return printed;
  };

  return {
    platform,
    service,
    env,
    folder,
    person: `${platform.toLowerCase()}:${alice ?? 'player'}`,
    async start(program?: 'relay') {
      const script = program && fileURLToPath(new URL('relay.js', import.meta.url));
      bot = launch([service ? 'start' : 'chat'], { ...env, ...PROBED }, folder, script);
      if (service) await whenPrinted(bot, 'stderr', /is running/);
      else await this.command('character list', /Wren/);
      return bot;
    },
    /** The milliseconds from a message to the model's having the whole request, and that request's text. */
    async turn(words = `${prose(14)}?`, person = alice, place = service?.dm(person)) {
      model.padding = prose(50);
      const asked = new Promise<any>((resolve) => {
        model.onReply = (prompt, _, messages) =>
          resolve({ prompt, messages, time: performance.now() - start });
      });
      const start = performance.now();
      if (service) service.say(person, place, words);
      else bot.child.stdin.write(`${words}\n`);
      const result = await Promise.race([asked, bot.ended.then(({ stderr }) => expect.fail(stderr))]);
      await sleep(PAUSE);
      return result;
    },
    /** Fails unless the answer is the one expected, so that a refusal is never timed as work. */
    async command(name, expected, options = {}, person = alice, place = service?.dm(person)) {
      if (!service) return type(`/${[name, ...Object.values(options)].join(' ')}`, expected);
      const answer = await service.command(person, place, name, options);
      expect(answer.text).toMatch(expected);
      return answer;
    },
    async confirm(question, label, expected) {
      if (service) expect((await question.press(label)).text).toMatch(expected);
      else await type('yes', expected);
    },
  };
}
