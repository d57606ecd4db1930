// Counts what consolidation asks of a scripted model. Usage: upkeep.js FILE, in a form that `eval memory` reads.
import { readConversations } from '../../dist/src/eval/conversations.js';
import { SharedModel } from '../../dist/src/model/shared-model.js';
import { countO200k } from '../../dist/src/model/tokens.js';
import { addressOf, openMemory } from './bare-memory.js';

const total = { calls: 0, tokens: 0, exchanges: 0 };
const filler = (characters) => 'They spoke of many ordinary things. '.repeat(20).slice(0, characters);

/** It writes as much as it is allowed to, since its notes come back in later prompts. */
const scripted = {
  contextTokens: 8192,
  concurrency: 8,
  countTokens: countO200k,
  async *stream({ messages }) {
    total.calls += 1;
    total.tokens += messages.reduce((sum, { content }) => sum + countO200k(content), 0);
    const lines = [
      ...messages[1].content
        .split('Chat:')
        .at(-1)
        .matchAll(/^(\d+)\. (.*)/gm),
    ].slice(0, 10);
    const facts = lines.map(([, line, text]) => ({
      lines: [Number(line)],
      text: text.slice(0, 200),
      significance: 3,
    }));
    yield JSON.stringify({ facts, summary: filler(400), story: filler(500), portrait: filler(400) });
  },
};

let time = 0;
const now = () => time;
const { memory, jobs } = await openMemory({ now, model: new SharedModel(scripted, now) });

for (const { id, character, messages } of await readConversations(process.argv[2])) {
  const player = messages.find(({ speaker }) => speaker !== character).speaker;
  const names = {
    player,
    character: character ?? messages.find(({ speaker }) => speaker !== player).speaker,
  };
  let unanswered = [];
  time = 0;
  for (const { id: message, speaker, text, at } of messages) {
    time = Math.max(time, at);
    await jobs.drain();
    const said = { speaker, text, at, place: id, messages: [`${id} ${message}`] };
    if (speaker !== names.character) {
      unanswered.push({ ...said, by: 'player' });
      continue;
    }
    const reply = { ...said, by: 'character', answers: unanswered.flatMap(({ messages }) => messages) };
    await memory.remember(addressOf(id), names, [...unanswered, reply]);
    total.exchanges += 1;
    unanswered = [];
  }
  time += 86_400_000;
  await jobs.drain();
}

const each = (amount, digits) => (amount / total.exchanges).toFixed(digits);
console.log(
  `${total.exchanges} exchanges: ${each(total.calls, 3)} calls and ${each(total.tokens, 0)} prompt tokens each`,
);
