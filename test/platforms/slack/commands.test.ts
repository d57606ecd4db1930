import { describe, expect, it } from 'vitest';
import { connect, gate, placeOf, until } from './harness.ts';

const CONFIRM = { text: 'Sure?', buttons: [{ label: 'Wipe', action: 'memory wipe sure', danger: true }] };

describe('a slash command', () => {
  it('runs as typed, and is answered to its caller alone', async () => {
    const { slack, host, admin, bob, general } = await connect();
    const shown = await slack.type(admin, general, `memory search <@${bob}> *R&D*`);
    expect(host.run).toHaveBeenCalledExactlyOnceWith(`memory search @slack:${bob} *R&D*`, {
      person: { id: `slack:${admin}`, name: 'Ada' },
      place: placeOf(general),
      admin: true,
      hasRole: expect.any(Function),
    });
    expect(shown.text).toBe('Noted.');
    expect(slack.posts(general)).toEqual([]);
  });

  it('is acknowledged before it has run, and does not hold up the channel', async () => {
    const { slack, host, heard, alice, general } = await connect();
    const work = gate();
    host.run.mockImplementation(() => work.opened.then(() => ({ text: 'At last.' })));
    const shown = slack.command(alice, general, 'memory show');
    await heard(slack.say(alice, general, 'meanwhile').id);
    await until(() => expect(slack.socket.unacknowledged.size).toBe(0));
    work.open();
    expect((await shown).text).toBe('At last.');
  });

  it('has the rights that its caller holds now, in this workspace', async () => {
    const { slack, host, admin, general } = await connect();
    const run = (user: string) => slack.command(user, general, 'memory show');
    await run(admin);
    slack.fail('users.info', { lose: 'server' });
    await run(admin);
    Object.assign(slack.workspace.users.get(admin) ?? {}, { is_admin: false });
    await run(admin);
    await run(slack.workspace.addUser('Olga', { is_admin: true, team_id: 'T0AWAY' }));
    await run(slack.workspace.addUser('Owen', { is_owner: true }));
    expect(host.run.mock.calls.map(([, caller]) => caller.admin)).toEqual([true, false, false, false, true]);
  });

  it("is direct only in the caller's own DM with the bot", async () => {
    const { slack, host, alice, bob } = await connect();
    const withBob = slack.workspace.addChannel({ is_im: true, is_member: false });
    for (const place of [slack.dm(alice), slack.dm(bob), withBob])
      await slack.command(alice, place, 'memory show');
    expect(host.run.mock.calls.map(([, { place }]) => place.audience.kind)).toEqual([
      'direct',
      'private',
      'private',
    ]);
  });
});

describe('a user group', () => {
  it.each(['channel', 'thread'])('is given by id in a command in a %s', async (where) => {
    const { slack, host, admin, general } = await connect();
    const manager = slack.role([]);
    await slack.command(admin, where === 'thread' ? slack.thread(general) : general, 'memory set', {
      manager,
    });
    expect(host.run.mock.lastCall?.[0]).toBe(`memory set manager:@slack:${manager}`);
  });

  it('is held by its present members, and by nobody when it cannot be looked up', async () => {
    const { slack, host, alice, bob, general } = await connect();
    await slack.command(alice, general, 'memory show');
    const holds = (group: string) => host.run.mock.lastCall?.[1].hasRole?.(`slack:${group}`);
    const group = slack.role([alice]);
    expect(await holds(group)).toBe(true);
    slack.fail('usergroups.users.list', { lose: 'server' });
    expect(await holds(group)).toBe(false);
    slack.workspace.groups.set(group, [bob]);
    expect(await holds(group)).toBe(false);
    expect(await holds('S0GONE')).toBe(false);
  });
});

describe('a ! command', () => {
  it('runs once in its thread, and is not heard', async () => {
    const { slack, host, heard, alice, general } = await connect();
    const thread = slack.thread(general);
    slack.redeliver(slack.say(alice, thread, '!memory show').id);
    await heard(slack.say(alice, thread, '!memoryless cries the bard').id);
    await until(() => expect(slack.ephemera.whispers).toMatchObject([{ user: alice, place: thread }]));
    expect(host.run.mock.calls).toMatchObject([['memory show', { place: { id: `slack:${thread}` } }]]);
    expect(host.hear).toHaveBeenCalledOnce();
  });

  it('is not taken from a bot', async () => {
    const { slack, host, heard, alice, general } = await connect();
    slack.send(general, { user: alice, bot_id: 'B0OTHER', text: '!memory wipe' });
    await heard(slack.say(alice, general, 'hello').id);
    expect(host.run).not.toHaveBeenCalled();
  });
});

describe('an answer', () => {
  it.each(['channel', 'thread'])('has buttons that run as whoever presses, in its %s', async (where) => {
    const { slack, host, admin, bob, general } = await connect();
    const place = where === 'thread' ? slack.thread(general) : general;
    host.run.mockResolvedValueOnce(CONFIRM);
    const question = await slack.command(admin, place, 'memory wipe');
    expect(question.buttons).toEqual(['Wipe']);
    expect(await question.press('Wipe', bob)).toMatchObject({ text: 'Noted.', buttons: [] });
    expect(host.run.mock.lastCall).toMatchObject([
      'memory wipe sure',
      { person: { name: 'Bob' }, place: { id: `slack:${place}` }, admin: false },
    ]);
  });

  it('shows escaped words as they were written', async () => {
    const { slack, host, alice, general } = await connect();
    host.run.mockResolvedValue({ text: '**Alice**\n1. \\_a\\_ \\<\\!channel\\> <!here> \\[x\\](y) R&D' });
    const { text } = await slack.command(alice, general, 'memory show');
    expect(text).toBe('**Alice**\n1. _a_ <!channel> <!here> [x](y) R&D');
  });

  it('sends its file by DM, and says whether it arrived', async () => {
    const { slack, host, alice, general } = await connect();
    const file = { name: 'memories.json', content: '["さくら"]' };
    host.run.mockResolvedValue({
      text: 'Exported.',
      files: [{ ...file, content: Buffer.from(file.content) }],
    });
    const sent = await slack.command(alice, general, 'memory export');
    expect(sent).toMatchObject({ file, text: expect.stringContaining('in your DM') });

    slack.fail('files.getUploadURLExternal', { error: 'file_uploads_disabled' });
    const refused = await slack.command(alice, general, 'memory export');
    expect(refused.text).toMatch(/could not be sent.*file_uploads_disabled/);
  });

  it('goes whole into a file when it is too long to show', async () => {
    const { slack, host, alice, general } = await connect();
    const text = 'A memory.\n'.repeat(2000);
    host.run.mockResolvedValue({ ...CONFIRM, text });
    const shown = await slack.command(alice, general, 'memory show');
    expect(shown).toMatchObject({ buttons: ['Wipe'], file: { content: text } });
  });
});
