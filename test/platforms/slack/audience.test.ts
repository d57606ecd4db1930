import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { connect } from './harness.ts';

describe('the audience', () => {
  it.each([
    ['private', { is_private: true }],
    ['private', { is_mpim: true }],
    ['outsiders', { is_ext_shared: true }],
    ['outsiders', { is_private: true, is_ext_shared: true }],
  ])('is %s as soon as a channel becomes %j, in its threads too', async (kind, change) => {
    const { slack, heard, alice, general } = await connect();
    expect((await heard(slack.say(alice, general, 'before').id)).place.audience).toEqual({ kind: 'server' });
    Object.assign(slack.workspace.channels.get(general) ?? {}, change);
    for (const place of [general, slack.thread(general)]) {
      const { audience } = (await heard(slack.say(alice, place, 'after').id)).place;
      expect(audience).toEqual({ kind, circle: `slack:${general}` });
    }
  });

  it.each([
    ['private', {}],
    ['outsiders', { is_ext_shared: true }],
  ])('is %s when the look-up of a channel with %j fails', async (kind, traits) => {
    const { slack, heard, alice } = await connect();
    slack.fail('conversations.info', { lose: 'server' });
    const { id } = slack.say(alice, slack.workspace.addChannel(traits), 'hello');
    expect((await heard(id)).place.audience.kind).toBe(kind);
  });
});

describe('a look-up of a channel', () => {
  it.each([{}, { is_private: true }, { is_mpim: true }, { is_ext_shared: true }])(
    'serves many messages in a channel with %j and its threads',
    async (traits) => {
      const { slack, heard, alice } = await connect();
      const channel = slack.workspace.addChannel(traits);
      const { audience } = (await heard(slack.say(alice, channel, 'first').id)).place;
      for (const place of [channel, slack.thread(channel)]) {
        expect((await heard(slack.say(alice, place, 'more').id)).place.audience).toEqual(audience);
      }
      expect(slack.calls('conversations.info')).toHaveLength(1);
    },
  );

  it('is made again after a minute, which finds a change that events do not show', async () => {
    const { slack, heard, alice, general } = await connect();
    await heard(slack.say(alice, general, 'before').id);
    Object.assign(slack.workspace.channels.get(general) ?? {}, { is_shared: true });
    vi.setSystemTime(Date.now() + 60_000);
    onTestFinished(() => void vi.useRealTimers());
    expect((await heard(slack.say(alice, general, 'after').id)).place.audience.kind).toBe('outsiders');
  });

  it('is made again for a slash command, which brings no word of its channel', async () => {
    const { slack, host, heard, alice, general } = await connect();
    await heard(slack.say(alice, general, 'before').id);
    Object.assign(slack.workspace.channels.get(general) ?? {}, { is_private: true });
    await slack.command(alice, general, 'memory show');
    expect(host.run.mock.lastCall?.[1].place.audience.kind).toBe('private');
  });

  it.each([
    ['private', 'group', { is_ext_shared_channel: false }],
    ['outsiders', 'channel', { is_ext_shared_channel: true }],
    ['server', 'channel', {}],
  ])('is made again, and gives %s, for an event from a %s with %j', async (kind, channel_type, envelope) => {
    const { slack, heard, alice, general } = await connect();
    await heard(slack.say(alice, general, 'before').id);
    const ts = slack.workspace.nextTs();
    slack.emit({ type: 'message', channel: general, channel_type, user: alice, text: 'after', ts }, envelope);
    expect((await heard(`${general}:${ts}`)).place.audience.kind).toBe(kind);
    expect(slack.calls('conversations.info')).toHaveLength(2);
  });
});
