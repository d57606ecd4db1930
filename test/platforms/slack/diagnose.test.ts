import { describe, expect, it } from 'vitest';
import { connect, placeOf } from './harness.ts';

describe('a diagnosis', () => {
  it('finds nothing where all is well', async () => {
    const { slack, platform, alice, general, secret } = await connect();
    for (const place of [general, secret, slack.thread(general), slack.dm(alice)]) {
      expect(await platform.diagnose?.(placeOf(place))).toEqual([]);
    }
  });

  it.each([
    [{ is_member: false }, '/invite'],
    [{ is_member: false, is_private: true }, '/invite'],
    [{ is_archived: true }, 'Unarchive'],
    [{ is_read_only: true }, 'posting permissions'],
  ])('names the cure for a channel with %j', async (traits, cure) => {
    const { slack, platform } = await connect();
    const place = placeOf(slack.workspace.addChannel(traits));
    expect(await platform.diagnose?.(place)).toEqual([expect.stringContaining(cure)]);
  });

  it('says what each missing scope costs', async () => {
    const { slack, platform, general } = await connect();
    slack.scopes.delete('chat:write.customize');
    slack.scopes.delete('files:read');
    expect(await platform.diagnose?.(placeOf(general))).toEqual([
      expect.stringMatching(/chat:write\.customize.*character's name.*reinstall/),
      expect.stringMatching(/files:read.*pictures.*reinstall/),
    ]);
  });

  it('reports a dead token once', async () => {
    const { slack, platform, general } = await connect();
    for (const method of ['auth.test', 'conversations.info']) slack.fail(method, { error: 'token_revoked' });
    expect(await platform.diagnose?.(placeOf(general))).toEqual([expect.stringContaining('SLACK_BOT_TOKEN')]);
  });
});
