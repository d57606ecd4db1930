import { describe, expect, it } from 'vitest';
import { BOT, TEAM } from '../../fakes/slack/workspace.ts';
import { connect, until } from './harness.ts';

const SERVER = `slack:${TEAM}`;

describe('the host', () => {
  it('is told of the workspace on connecting', async () => {
    const { host } = await connect();
    expect(host.joined).toHaveBeenCalledExactlyOnceWith(SERVER);
  });

  it('loses a public or private channel that is deleted', async () => {
    const { slack, host, general, secret } = await connect();
    slack.deleteChannel(general);
    slack.deleteChannel(secret);
    await until(() => expect(host.lost.mock.calls).toEqual([[`slack:${general}`], [`slack:${secret}`]]));
  });

  it('loses the workspace on each of the two events of an uninstall', async () => {
    const { slack, host } = await connect();
    slack.removeBot();
    await until(() => expect(host.lost.mock.calls).toEqual([[SERVER], [SERVER]]));
  });

  it.each([
    ["a person's token is revoked", { type: 'tokens_revoked', tokens: { oauth: [BOT.user] } }, {}],
    ['another workspace uninstalls the app', { type: 'app_uninstalled' }, { team_id: 'T0AWAY' }],
    ['an uninstall dates from before it signed in', { type: 'app_uninstalled' }, { event_time: 1 }],
  ])('loses nothing when %s', async (_, event, envelope) => {
    const { slack, host, heard, alice, general } = await connect();
    slack.emit(event, envelope);
    await heard(slack.say(alice, general, 'still here').id);
    expect(host.lost).not.toHaveBeenCalled();
  });
});
