import { describe, expect, it } from 'vitest';
import { stage, strictDiscord } from './stage.ts';

describe('an operator', () => {
  it("is the application's owner, in messages and commands, and not the server's", async () => {
    const { discord, host, heard, admin, general } = await stage();
    await discord.command(discord.owner, general, 'memory show');

    expect(host.run.mock.calls[0]?.[1].person.operator).toBe(true);
    expect((await heard(discord.say(discord.owner, general, 'Hi'))).author.operator).toBe(true);
    expect((await heard(discord.say(admin, general, 'Hi'))).author.operator).toBeUndefined();
  });

  it("is anyone who has joined the application's team", async () => {
    const discord = await strictDiscord();
    discord.formTeam([discord.people.alice], [discord.people.bob]);
    const { heard, alice, bob, general } = await stage({ on: discord });

    expect((await heard(discord.say(alice, general, 'Hi'))).author.operator).toBe(true);
    expect((await heard(discord.say(bob, general, 'Hi'))).author.operator).toBeUndefined();
  });

  it('is nobody if the look-up fails, which does not stop the start', async () => {
    const discord = await strictDiscord();
    discord.failNext({ when: /applications\/@me/, status: 403 });
    const { heard, logged, general } = await stage({ on: discord });

    expect((await heard(discord.say(discord.owner, general, 'Hi'))).author.operator).toBeUndefined();
    expect(logged.join()).toContain('who owns the Discord application');
  });
});
