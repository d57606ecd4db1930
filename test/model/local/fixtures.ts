import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { PinnedFile, PinnedModel } from '../../../src/model/local/catalog.ts';
import type { LocalOptions } from '../../../src/model/local/options.ts';
import { runtime } from '../../../src/model/local/runtime.ts';
import { safetensorsOf, type TinyModel } from './tiny-models.ts';

/** A loopback model hub. */
class Hub {
  readonly files = new Map<string, Buffer>();
  readonly requests: { method?: string; path: string; range?: string; authorization?: string }[] = [];
  /** Downloads break off after this many bytes in all. */
  budget = Number.POSITIVE_INFINITY;
  /** Each download breaks off after this many bytes. */
  bytesPerConnection = Number.POSITIVE_INFINITY;
  honoursRanges = true;
  namesChecksums = false;
  state: 'up' | 'down' | 'silent' = 'up';

  get downloads() {
    return this.requests.filter(({ method }) => method === 'GET');
  }

  publishGguf(name: string, content = Buffer.from(`GGUF ${name} `.repeat(100))): PinnedModel {
    return { name, repo: `maker/${name}`, weights: this.#publish(name, 'model.gguf', content) };
  }

  publishSafetensors(name: string, model: TinyModel): PinnedModel {
    const json = (file: string, value: unknown) =>
      this.#publish(name, file, Buffer.from(JSON.stringify(value)));
    const sources = {
      config: json('config.json', model.config),
      tokenizer: json('tokenizer.json', model.tokenizer),
      tokenizerConfig: json('tokenizer_config.json', model.tokenizerConfig),
    };
    return {
      name,
      repo: `maker/${name}`,
      weights: this.#publish(name, 'model.safetensors', safetensorsOf(model)),
      sources,
    };
  }

  answer({ method, url = '', headers, socket }: IncomingMessage, response: ServerResponse) {
    const path = url.replace(/^\/maker\/|resolve\/main\/|\?.*/g, '');
    this.requests.push({ method, path, range: headers.range, authorization: headers.authorization });
    if (this.state === 'silent') return;
    if (this.state === 'down') return socket.destroy();
    const file = this.files.get(path);
    if (!file) return response.writeHead(404).end();

    const from = this.honoursRanges ? Number(headers.range?.match(/\d+/)?.[0] ?? 0) : 0;
    const body = file.subarray(from);
    if (this.namesChecksums) response.setHeader('x-linked-etag', `"${sha256(file)}"`);
    response.writeHead(from > 0 ? 206 : 200, { 'content-length': body.length });
    if (method === 'HEAD') return response.end();

    const sent = body.subarray(0, Math.min(this.budget, this.bytesPerConnection));
    this.budget -= sent.length;
    if (sent.length === body.length) return response.end(body);
    response.flushHeaders();
    // A pause, or the client would drop what it has not yet read.
    response.write(sent, () => setTimeout(() => socket.destroy(), 100));
  }

  #publish(model: string, name: string, content: Buffer): PinnedFile {
    this.files.set(`${model}/${name}`, content);
    return { name, bytes: content.length, sha256: sha256(content) };
  }
}

/** An empty models folder and an empty hub, both gone when the test ends. */
export async function setUp() {
  const hub = new Hub();
  const server = createServer((request, response) => hub.answer(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const modelsDir = await mkdtemp(join(tmpdir(), 'offbook-models-'));
  onTestFinished(async () => {
    server.closeAllConnections();
    server.close();
    await rm(modelsDir, { recursive: true });
  });

  const announced: string[] = [];
  const displays: { label: string; total: number; done: number; stopped: boolean }[] = [];
  const options: LocalOptions = {
    modelsDir,
    hub: { endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}` },
    announce: (text) => announced.push(text),
    progress(label, total) {
      const display = { label, total, done: 0, stopped: false };
      displays.push(display);
      return {
        update: (done) => Object.assign(display, { done }),
        stop: () => Object.assign(display, { stopped: true }),
      };
    },
  };
  return { hub, options, modelsDir, announced, displays };
}

/** Test files run side by side, and llama.cpp's threads crawl when they have to share cores. */
export async function useOneThread() {
  (await runtime()).maxThreads = 1;
}

const sha256 = (content: Buffer) => createHash('sha256').update(content).digest('hex');
