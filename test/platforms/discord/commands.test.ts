import { describe, expect, it } from 'vitest';
import { id, stage } from './stage.ts';

describe('a slash command', () => {
  it('reaches the host with typed options and its caller', async () => {
    const { discord, host, alice, bob, secret } = await stage();
    const options = { words: 'inn', kind: 'fact', page: 2, everywhere: false, character: 'mira' };
    const shown = await discord.command(alice, secret, 'memory search', { ...options, user: bob });

    expect(shown.text).toBe('Nothing yet.');
    expect(discord.posts(secret)).toEqual([]);
    expect(host.run).toHaveBeenCalledExactlyOnceWith(
      { command: 'memory', subcommand: 'search', options: { ...options, user: id(bob) } },
      {
        person: { id: id(alice), name: 'Alice' },
        place: expect.objectContaining({ id: id(secret), audience: { kind: 'private', circle: id(secret) } }),
        admin: false,
        hasRole: expect.any(Function),
      },
    );
  });

  it("takes a role as an option, and knows the caller's roles", async () => {
    const { discord, host, alice, bob, general } = await stage();
    const role = discord.role([alice]);
    await discord.command(alice, general, 'memory search', { words: 'inn', role });
    await discord.command(bob, general, 'memory show');
    await discord.command(alice, discord.dm(alice), 'memory show');

    expect(host.run.mock.calls[0]?.[0]).toMatchObject({ options: { role: id(role) } });
    const holding = host.run.mock.calls.map(([, caller]) => caller.hasRole?.(id(role)));
    expect(await Promise.all(holding)).toEqual([true, false, false]);
  });

  it('makes an admin of whoever has Manage Server, but of nobody in a DM', async () => {
    const { discord, host, admin, general } = await stage();
    await discord.command(admin, general, 'memory show');
    await discord.command(admin, discord.dm(admin), 'memory show');

    const callers = host.run.mock.calls.map(([, caller]) => [caller.admin, caller.place.audience.kind]);
    expect(callers).toEqual([
      [true, 'server'],
      [false, 'direct'],
    ]);
  });

  it('does not offer hidden options', async () => {
    const { discord, alice, general } = await stage();
    const sending = discord.command(alice, general, 'memory search', { words: 'inn', confirmed: true });
    await expect(sending).rejects.toThrow('confirmed is not registered');
  });

  it('is acknowledged before the host starts work', async () => {
    const { discord, host, alice, general } = await stage();
    host.run.mockImplementation(async () => ({
      text: `${discord.requests(/callback$/).length} acknowledged`,
    }));
    expect((await discord.command(alice, general, 'memory show')).text).toBe('1 acknowledged');
  });

  it("completes a character's name within Discord's limits", async () => {
    const { discord, host, alice, general } = await stage();
    host.suggestCharacters.mockImplementation(async (typed) =>
      Array.from({ length: 30 }, (_, n) => ({ name: typed.repeat(60), value: `${typed}${n}` })),
    );
    const choices = await discord.autocomplete(alice, general, 'memory search', 'character', 'mi');
    expect(choices).toHaveLength(25);
    expect(choices[0]?.value).toBe('mi0');
  });
});

describe('an answer', () => {
  const file = { name: 'memories.json', content: '{"café":"北京"}' };
  const files = [{ ...file, content: Buffer.from(file.content) }];
  const buttons = [{ label: 'Wipe', action: 'memory wipe confirmed', danger: true }];

  it('that is long comes in numbered pages, with its buttons and file, and pings nobody', async () => {
    const { discord, host, alice, general } = await stage();
    const text = Array.from({ length: 200 }, (_, n) => `Memory ${n} of @everyone.`).join('\n');
    host.run.mockResolvedValue({ text, buttons, files });
    const shown = await discord.command(alice, general, 'memory show');

    expect(shown).toMatchObject({ text, buttons: ['Wipe'], file });
    expect(shown.pages.map((page) => page.split('\n').at(-1))).toEqual([
      '-# 1 of 3',
      '-# 2 of 3',
      '-# 3 of 3',
    ]);
  });

  it("to a button runs with the presser's rights and replaces all of the message", async () => {
    const { discord, host, admin, bob, general } = await stage();
    host.run
      .mockResolvedValueOnce({ text: 'Sure?', buttons, files })
      .mockResolvedValueOnce({ text: 'Wiped.' });
    const question = await discord.command(admin, general, 'memory show');

    expect(await question.press('Wipe', bob)).toMatchObject({
      pages: ['Wiped.'],
      buttons: [],
      file: undefined,
    });
    expect(host.run).toHaveBeenLastCalledWith(
      'memory wipe confirmed',
      expect.objectContaining({ person: { id: id(bob), name: 'Bob' }, admin: false }),
    );
  });

  it('has working buttons in a DM', async () => {
    const { discord, host, alice } = await stage();
    host.run
      .mockResolvedValueOnce({ text: 'Sure?', buttons })
      .mockResolvedValueOnce({ text: 'Here.', files });
    const question = await discord.command(alice, discord.dm(alice), 'memory show');
    expect(await question.press('Wipe')).toMatchObject({ text: 'Here.', file });
  });

  it('that Discord refuses gives way to the reason', async () => {
    const { discord, host, alice, general } = await stage();
    host.run.mockResolvedValue({
      text: 'Here.',
      files: [{ ...file, content: Buffer.alloc(11 * 1024 * 1024) }],
    });
    expect((await discord.command(alice, general, 'memory show')).text).toMatch(/larger than Discord allows/);
  });
});
