import { describe, expect, it } from 'vitest';
import { nativeId } from '../../../src/runtime/platform.ts';
import { eventually, id, mira, stage } from './stage.ts';

const buttons = [
  { label: 'Retry', action: 'scene retry' },
  { label: 'Undo', action: 'scene undo' },
];

describe.each(['channel', 'thread', 'dm'] as const)('the buttons on a reply in a %s', (kind) => {
  async function replyWithButtons(text: string) {
    const scene = await stage();
    const { discord, platform, placeOf, alice, general } = scene;
    const channel = { channel: general, thread: discord.thread(general), dm: discord.dm(alice) }[kind];
    const place = await placeOf(channel);
    const last = (await platform.draft(place, mira).post(text, buttons)).at(-1) ?? '';
    return { ...scene, channel, place, last };
  }

  it('go on the last part', async () => {
    const { discord, channel } = await replyWithButtons('word '.repeat(500));
    expect(discord.posts(channel).map((post) => post.buttons)).toEqual([undefined, ['Retry', 'Undo']]);
  });

  it('are answered in private, and the reply stays', async () => {
    const { discord, host, alice, channel, last } = await replyWithButtons('Welcome.');
    const before = discord.posts(channel);

    expect((await discord.press(alice, nativeId(last), 'Undo')).text).toBe('Nothing yet.');
    expect(host.run.mock.calls).toMatchObject([
      ['scene undo', { person: { id: id(alice) }, place: { id: id(channel) } }],
    ]);
    expect(discord.posts(channel)).toEqual(before);
  });

  it('come off after a restart, and the words stay', async () => {
    const { discord, platform, channel, place, last } = await replyWithButtons('Welcome, @everyone.');
    const [before] = discord.posts(channel);
    await platform.stop();
    await (await stage({ on: discord })).platform.removeButtons?.(place, last);

    expect(discord.posts(channel)).toEqual([{ ...before, buttons: undefined }]);
  });
});

describe('buttons', () => {
  it('are added to a streamed reply whose words are already on screen', async () => {
    const { discord, platform, placeOf, texts, general } = await stage({ pace: { editMs: 1 } });
    const draft = platform.draft(await placeOf(general), mira);
    draft.show?.('Welcome.');
    await eventually(() => expect(texts(general)).toEqual(['Welcome.']));
    expect(discord.posts(general)[0]?.buttons).toBeUndefined();

    await draft.post('Welcome.', buttons);
    expect(discord.posts(general)).toMatchObject([{ text: 'Welcome.', buttons: ['Retry', 'Undo'] }]);
  });

  it('need no taking off a reply that is gone', async () => {
    const { platform, placeOf, general } = await stage();
    await expect(platform.removeButtons?.(await placeOf(general), id('404'))).resolves.toBeUndefined();
  });
});
