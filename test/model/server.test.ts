import { describe, expect, it, onTestFinished } from 'vitest';
import { openServerChat } from '../../src/model/server-chat.ts';
import { openServerEmbedder } from '../../src/model/server-embedder.ts';
import { complete, SharedModel } from '../../src/model/shared-model.ts';
import { startModel } from '../fakes/model.ts';
import { until } from '../support/wait.ts';

const request = (system = 'Play.'): any => ({
  messages: [
    { role: 'system', content: system },
    { role: 'user', content: 'Hi <|endoftext|>' },
  ],
  maxTokens: 50,
  temperature: 0.7,
});

async function setUp(options = {}, silence = 10_000) {
  const server = await startModel(options);
  onTestFinished(() => server.close());
  const open = (model?) =>
    openServerChat({
      baseUrl: server.url,
      model,
      contextTokens: 8192,
      patience: { silence, total: 10_000, retryAfter: [1, 1] },
    });
  return { server, open };
}

describe('a chat server', () => {
  it('needs no model name if it has one model, and lists them if it has more', async () => {
    expect((await (await setUp({ models: ['solo', 'nomic-embed-text'] })).open()).name).toBe('solo');
    await expect((await setUp({ models: ['a', 'b'] })).open()).rejects.toThrow(/OFFBOOK_MODEL.*a, b/);
  });

  it('is tried three times at most', async () => {
    const { server, open } = await setUp();
    const model = await open();
    server.next({ status: 500 }, { status: 429 }, 'Third time lucky.');
    expect(await complete(model, request())).toBe('Third time lucky.');
    server.next({ status: 503 }, { status: 503 }, { status: 503 });
    await expect(complete(model, request())).rejects.toThrow('failed (503)');
    expect(server.requests).toHaveLength(6);
  });

  it.each([
    ['a bad key', { status: 401, error: { message: 'Bad key sk-123' } }, 'refused the key'],
    ['no credit', { status: 429, error: { code: 'insufficient_quota' } }, 'out of credit'],
    ['an overflow', { status: 400, error: { message: 'prompt is too long' } }, 'OFFBOOK_CONTEXT_TOKENS'],
    ['a stall', ({ chunk }) => chunk('Once'), 'stopped answering'],
    ['an early end', ({ chunk, response }) => chunk('Once') | response.end(), 'broke off'],
    [
      'a cut socket',
      ({ chunk, response }) => chunk('Once') | setTimeout(() => response.destroy(), 50),
      'broke off',
    ],
    [
      'an error in the stream',
      ({ chunk, response }) => chunk('Once') | response.end('data: {"error":{"message":"x"}}\n\n'),
      'failed',
    ],
  ])('names the cause of %s, without trying again', async (fault, answer, cause) => {
    const { server, open } = await setUp({}, fault === 'a stall' ? 500 : 10_000);
    server.next(answer);
    await expect(complete(await open(), request())).rejects.toThrow(cause);
    expect(server.requests).toHaveLength(1);
  });

  it('is not sent again a parameter that it refused', async () => {
    const { server, open } = await setUp();
    const model = await open();
    server.next(
      ...['max_tokens', 'temperature'].map((param) => ({
        status: 400,
        error: { message: 'Unsupported', param },
      })),
    );
    await complete(model, request());
    await complete(model, request());
    expect(server.requests).toHaveLength(4);
    expect(Object.keys(server.requests[3])).toEqual(['model', 'messages', 'stream', 'max_completion_tokens']);
  });

  it('drops upkeep when a reply needs the model', async () => {
    const { server, open } = await setUp();
    const shared = new SharedModel(await open(), () => 0);
    server.answerUpkeep = () => new Promise(() => {});
    const upkeep = shared.upkeep(request('Answer in JSON.'));
    await until(() => server.upkeep.length);
    const release = server.hold();
    const reply = shared.reply(request(), () => false);
    expect(await upkeep).toBeUndefined();
    expect(await shared.upkeep(request('Answer in JSON.'))).toBeUndefined();
    release('First.');
    expect(await reply).toBe('First.');
    expect(server.upkeep).toHaveLength(1);
  });
});

it('asks an embedding server for numbers, and scales them to unit length', async () => {
  const { server } = await setUp();
  const [vector] = await openServerEmbedder({ baseUrl: server.url, model: 'small' }).embed(
    ['hello there'],
    'query',
  );
  expect(server.embedded[0].encoding_format).toBe('float');
  expect(vector).toHaveLength(256);
  expect(Math.hypot(...vector)).toBeCloseTo(1);
});
