import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connect } from './harness.ts';

const MAP = { type: 'image/png', content: Buffer.from('a map of the coast') };
const SIZE = MAP.content.length;

/** `share` posts files with no text, and gives the pictures that the host hears of. */
async function setUp() {
  const setting = await connect();
  const { slack, heard, alice, general } = setting;
  const share = async (...files: object[]) =>
    (await heard(slack.send(general, { user: alice, subtype: 'file_share', files }))).pictures ?? [];
  return { ...setting, share };
}

/** A server that is not Slack, and the requests that reach it. */
async function startStranger() {
  const requests: unknown[] = [];
  const server = createServer((request, response) => {
    requests.push(request.headers);
    response.end(MAP.content);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/map.png`, requests };
}

describe('a picture', () => {
  it('is heard without any text, and loads up to the limit', async () => {
    const { slack, heard, alice, general } = await connect();
    const { text, pictures = [] } = await heard(slack.say(alice, general, '', { picture: MAP }).id);
    expect([text, pictures]).toMatchObject(['', [{ type: 'image/png', bytes: SIZE }]]);
    expect(await pictures[0].load(SIZE)).toEqual(MAP.content);
  });

  it('is picked out from other files', async () => {
    const { slack, share } = await setUp();
    const pictures = await share(slack.attach({ ...MAP, type: 'application/pdf' }), slack.attach(MAP));
    expect(pictures).toMatchObject([{ type: 'image/png' }]);
  });

  it('is looked up when the event gives only its id', async () => {
    const { slack, share } = await setUp();
    const ids = ['F0GONE', slack.attach(MAP).id];
    const pictures = await share(...ids.map((id) => ({ id, file_access: 'check_file_info' })));
    expect(await Promise.all(pictures.map(({ load }) => load(SIZE)))).toEqual([MAP.content]);
  });

  it('stops at the limit, whatever size it declares', async () => {
    const { slack, share } = await setUp();
    const [picture] = await share({ ...slack.attach(MAP), size: 1 });
    await expect(picture.load(SIZE - 1)).rejects.toThrow('too large');
  });

  it("is not mistaken for Slack's sign-in page", async () => {
    const { slack, share } = await setUp();
    slack.scopes.delete('files:read');
    const [picture] = await share(slack.attach(MAP));
    await expect(picture.load(1000)).rejects.toThrow('files:read');
  });

  it('is not fetched from another host', async () => {
    const [{ slack, share }, stranger] = await Promise.all([setUp(), startStranger()]);
    const [picture] = await share({ ...slack.attach(MAP), url_private_download: stranger.url });
    await expect(picture.load(SIZE)).rejects.toThrow('not stored in Slack');
    expect(stranger.requests).toEqual([]);
  });

  it('is not followed through a redirect', async () => {
    const [{ slack, share }, stranger] = await Promise.all([setUp(), startStranger()]);
    const [picture] = await share(slack.attach({ ...MAP, movedTo: stranger.url }));
    await expect(picture.load(SIZE)).rejects.toThrow('HTTP 302');
    expect(stranger.requests).toEqual([]);
  });
});
