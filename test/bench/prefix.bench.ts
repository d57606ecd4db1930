import { expect, it } from 'vitest';
import { connect } from '../../src/model/server.ts';
import { countO200k } from '../../src/model/tokens.ts';
import { fillBanks, hasRecall } from './material.ts';
import { expectInMost, setStage } from './stage.ts';
import { LONG, table } from './timing.ts';

const TURNS = 200;
const REPLAYED = [40, 80, 120, 160, 200];
const { TEST_LLAMA_SERVER_URL } = process.env;

const reuse = table(`Prompt tokens that repeat the last request’s start, over ${TURNS} turns`, [
  'Context',
  '%',
  'Turns with under half',
]);
const firstTokens = table('The first token on llama-server', [
  'Turn',
  'Prompt tokens',
  'Of those, read anew',
  'Seconds without the cache',
  'With it',
  'Times sooner',
]);

async function playScene(contextTokens) {
  const stage = await setStage('Terminal', { OFFBOOK_CONTEXT_TOKENS: String(contextTokens) });
  await fillBanks(stage.env, { [stage.person]: 10_000 });
  await stage.start();
  const requests = [];
  for (let turn = 0; turn < TURNS; turn++) requests.push(await stage.turn());
  expectInMost(requests, hasRecall);
  return requests;
}

function repeatedIn(prompt, before = '') {
  let shared = 0;
  while (shared < before.length && before[shared] === prompt[shared]) shared++;
  return { repeated: countO200k(prompt.slice(0, shared)), all: countO200k(prompt) };
}

it.each([4096, 8192])('the prefix in a context of %i', { timeout: 300_000 }, async (contextTokens) => {
  const requests = await playScene(contextTokens);
  const turns = requests.map(({ prompt }, turn) => repeatedIn(prompt, requests[turn - 1]?.prompt));
  const sum = (name) => turns.reduce((total, turn) => total + turn[name], 0);
  const misses = turns.filter(({ repeated, all }) => repeated < all / 2).length;
  const percent = (100 * sum('repeated')) / sum('all');
  reuse.push([contextTokens.toLocaleString('en'), percent, String(misses)]);
  expect(percent).toBeGreaterThanOrEqual(75);
});

// Reading a whole prompt takes a CPU minutes, so only a few turns are replayed, each after the one before it.
it.runIf(TEST_LLAMA_SERVER_URL)('the first token', { timeout: 3_600_000 }, async () => {
  const requests = await playScene(8192);
  const client = connect({ baseUrl: TEST_LLAMA_SERVER_URL }, { ...LONG, maxRetries: 0 });
  async function ask({ messages }, useCache) {
    const body = { model: '', messages, max_tokens: 1, cache_prompt: useCache };
    const start = performance.now();
    const answer: any = await client.chat.completions.create(body);
    const seconds = (performance.now() - start) / 1000;
    return { seconds, tokens: answer.usage.prompt_tokens, read: answer.timings.prompt_n };
  }
  for (const turn of REPLAYED) {
    await ask(requests[turn - 2], true);
    const cached = await ask(requests[turn - 1], true);
    const fresh = await ask(requests[turn - 1], false);
    const ratio = fresh.seconds / cached.seconds;
    firstTokens.push([String(turn), cached.tokens, cached.read, fresh.seconds, cached.seconds, ratio]);
  }
});
