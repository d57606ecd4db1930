import { describe, expect, it } from 'vitest';
import { EDIT, eventually, id, mira, stage, WEBHOOK_POST } from './stage.ts';

const brisk = { editMs: 1, typingMs: 1 };
const TYPING = /typing$/;

describe('a draft', () => {
  it('that is finished before its first showing is one post, with no wait and no edits', async () => {
    const { discord, platform, placeOf, texts, general } = await stage({
      pace: { editMs: 1e6, typingMs: 1e6 },
    });
    const draft = platform.draft(await placeOf(general), mira);
    draft.show('Wel');
    await draft.post('Welcome.');

    expect(texts(general)).toEqual(['Welcome.']);
    expect(discord.requests(EDIT)).toEqual([]);
  });

  it('grows by edits that ping nobody, in a thread and in a DM', async () => {
    const { discord, platform, placeOf, texts, alice, general } = await stage({ pace: brisk });
    for (const [place, byline] of [
      [discord.thread(general), ''],
      [discord.dm(alice), '**Mira**\n'],
    ] as const) {
      const draft = platform.draft(await placeOf(place), mira);
      for (const text of ['Hello', 'Hello @everyone']) {
        draft.show(text);
        await eventually(() => expect(texts(place)).toEqual([byline + text]));
      }
      const ids = await draft.post('Hello @everyone!');
      expect(discord.posts(place).map((post) => [id(post.id), post.text])).toEqual([
        [ids[0], `${byline}Hello @everyone!`],
      ]);
    }
    expect(discord.requests(EDIT)).toHaveLength(4);
  });

  it('gives up the parts that the final text does not need', async () => {
    const { discord, platform, placeOf, texts, general } = await stage({ pace: brisk });
    const draft = platform.draft(await placeOf(general), mira);
    draft.show('On and on. '.repeat(300));
    await eventually(() => expect(discord.posts(general)).toHaveLength(2));

    expect(await draft.post('In short.')).toHaveLength(1);
    expect(texts(general)).toEqual(['In short.']);
  });

  it('leaves nothing behind when discarded', async () => {
    const { discord, platform, placeOf, general } = await stage({ pace: brisk });
    const draft = platform.draft(await placeOf(general), mira);
    draft.show('The inn burns');
    await eventually(() => expect(discord.posts(general)).toHaveLength(1));
    await draft.discard();
    expect(discord.posts(general)).toEqual([]);
  });

  it('shows typing until it ends', async () => {
    const { discord, platform, placeOf, general, lounge } = await stage({ pace: brisk });
    const typed = () => discord.requests(new RegExp(`${general}/typing`)).length;
    const draft = platform.draft(await placeOf(general), mira);
    await eventually(() => expect(typed()).toBeGreaterThan(2));
    await draft.discard();
    const atTheEnd = typed();

    const other = platform.draft(await placeOf(lounge), mira);
    await eventually(() => expect(discord.requests(TYPING).length).toBeGreaterThan(atTheEnd + 10));
    await other.discard();
    expect(typed()).toBeLessThanOrEqual(atTheEnd + 1); // One may have been on its way.
  });

  it('is not posted after a first showing that may have gone out', async () => {
    const { discord, platform, placeOf, texts, general } = await stage({ pace: brisk });
    discord.failNext({ when: WEBHOOK_POST, status: 500, carriedOut: true });
    const draft = platform.draft(await placeOf(general), mira);
    draft.show('Once');
    await eventually(() => expect(texts(general)).toEqual(['Once']));

    await expect(draft.post('Once only.')).rejects.toThrow(/may have gone out/);
    expect(texts(general)).toEqual(['Once']);
  });

  it('is finished after a refused edit, which is logged without token or text', async () => {
    const { discord, platform, placeOf, texts, logged, general } = await stage({ pace: brisk });
    discord.failNext({ when: EDIT, status: 400, code: 30046 });
    const draft = platform.draft(await placeOf(general), mira);
    draft.show('My');
    await eventually(() => expect(texts(general)).toEqual(['My']));
    draft.show('My secret');
    await eventually(() => expect(logged.join()).toContain('30046'));
    await draft.post('My secret is out.');

    expect(texts(general)).toEqual(['My secret is out.']);
    expect(logged.join()).not.toMatch(new RegExp(`secret|${discord.webhooks(general)[0]?.token}`));
  });

  it('that a moderator deletes is not brought back', async () => {
    const { discord, platform, placeOf, general } = await stage({ pace: brisk });
    const draft = platform.draft(await placeOf(general), mira);
    draft.show('Something rude');
    await eventually(() => expect(discord.posts(general)).toHaveLength(1));
    for (const post of discord.posts(general)) discord.remove(post.id);

    await expect(draft.post('Something ruder.')).rejects.toThrow(/deleted/);
    await draft.discard();
    expect(discord.posts(general)).toEqual([]);
  });
});
