import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readConversations } from '../../src/eval/conversations.ts';
import { startModel } from '../fakes/model.ts';
import { tempFolder } from '../support/folders.ts';
import { run } from '../support/program.ts';

const message = (id, text, day) => ({ id, speaker: 'Kim', text, at: `2024-03-${day}T12:00:00Z` });
const CONVERSATION = {
  id: 'kim',
  messages: [
    message('a', 'Our beagle chewed the sofa', 10),
    message('b', 'I planted a quince', 20),
    message('c', 'I bought socks', 30),
  ],
  questions: [
    { text: 'What did I plant?', category: 'words', evidence: ['b', 'c'], answer: 'A quince' },
    { text: 'Do I have a puppy?', category: 'meaning', evidence: ['a'], answer: 'A beagle' },
    { text: 'What is my job?', category: 'words', evidence: [] },
  ],
};

async function setUp() {
  const model = await startModel();
  onTestFinished(() => model.close());
  const folder = tempFolder({ 'talk.jsonl': `\ufeff${JSON.stringify(CONVERSATION)}\r\n\r\n` });
  const evaluate = (...args) =>
    run(
      ['eval', 'memory', 'talk.jsonl', '--top', '1', ...args],
      { ...model.env, OFFBOOK_EMBEDDINGS: 'first' },
      folder,
    );
  return { model, folder, evaluate };
}

const row = (stdout, name) =>
  stdout
    .split('\n')
    .find((line) => line.startsWith(`| ${name} `))
    .match(/[\d.]+/g)
    .map(Number);

it('scores recall beside the baselines, with no chat call, and embeds nothing twice', async () => {
  const { model, folder, evaluate } = await setUp();
  const { stdout } = await evaluate('--rankings', 'out.jsonl');
  expect(row(stdout, 'meaning')).toEqual([1, 100, 100, 0, 100, 0]);
  expect(row(stdout, 'all').slice(0, 4)).toEqual([2, 75, 75, 25]);
  expect(stdout).toContain('Left out: 1 question with no evidence');
  expect([...model.requests, ...model.upkeep]).toEqual([]);

  model.embedded.length = 0;
  expect((await evaluate('--rankings', 'out.jsonl')).stdout).toBe(stdout);
  expect(model.embedded).toEqual([]);
  const rankings = readFileSync(join(folder, 'out.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rankings.map(({ conversation, question, ranked }) => [conversation, question, ranked[0]])).toEqual([
    ['kim', 0, 'b'],
    ['kim', 1, 'a'],
    ['kim', 2, undefined],
  ]);
});

it('has answers judged, and counts an unreadable verdict as missing', async () => {
  const { model, evaluate } = await setUp();
  const verdicts = ['{"correctness":0.5,"coherence":1}', 'Looks fine to me'];
  model.answerUpkeep = () => verdicts.shift();
  const { stdout } = await evaluate('--answers');
  expect(model.requests[0].messages[1].content).toContain('I planted a quince');
  expect(row(stdout.split('Answers by')[1], 'all')).toEqual([1, 0.5, 1]);
  expect(stdout).toContain('1 verdict that could not be read');
});

it('reads LoCoMo’s own form', async () => {
  const sample = {
    sample_id: 'one',
    conversation: {
      session_1_date_time: '1:56 pm on 8 May, 2023',
      session_1: [
        { speaker: 'Kim', dia_id: 'D1:1', text: 'Look', blip_caption: 'a dog' },
        { speaker: 'Lee', dia_id: 'D1:2', text: 'Aw' },
      ],
    },
    qa: [
      { question: 'When?', answer: 2023, evidence: ['D1:01; D1:2', 'D9:9'], category: 2 },
      { question: 'Trick?', evidence: ['D1:1'], category: 5 },
    ],
  };
  const [{ messages, questions }] = await readConversations(
    join(tempFolder({ 'l.json': JSON.stringify([sample]) }), 'l.json'),
  );
  expect(messages[0]).toEqual({
    id: 'D1:1',
    speaker: 'Kim',
    text: 'Look [a dog]',
    at: Date.parse('2023-05-08T13:56:00Z'),
  });
  expect(questions).toEqual([
    { text: 'When?', category: 'temporal', answer: '2023', evidence: ['D1:1', 'D1:2'] },
  ]);
});

it('names the line and field of a bad file', async () => {
  const bad = { ...CONVERSATION, messages: [{ ...CONVERSATION.messages[0], at: 'Tuesday' }] };
  const file = join(
    tempFolder({ 'bad.jsonl': [CONVERSATION, bad].map((line) => JSON.stringify(line)).join('\n') }),
    'bad.jsonl',
  );
  await expect(readConversations(file)).rejects.toThrow('bad.jsonl:2: messages.0.at');
});
