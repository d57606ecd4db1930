import { describe, expect, it } from 'vitest';
import {
  abroad,
  ada,
  alice,
  backroom,
  bob,
  dm,
  general,
  lounge,
  openTheatre,
  threadOf,
} from '../support/theatre.ts';

const SECRET = 'The treasure is under the quince tree';
const shared = {
  ...general,
  id: 'discord:shared',
  audience: { kind: 'outsiders', circle: 'discord:shared' },
};
const story = { ...general, id: 'discord:story' };
const offRecord = { ...general, id: 'discord:off' };
const places = {
  general,
  lounge,
  backroom,
  backThread: threadOf(backroom),
  shared,
  story,
  offRecord,
  abroad,
  dm: dm(alice),
};

describe('what is said in a place', () => {
  it.each([
    ['general', ['general', 'lounge', 'backroom', 'backThread', 'dm']],
    ['backroom', ['backroom', 'backThread']],
    ['shared', ['shared']],
    ['story', ['story']],
    ['offRecord', []],
    ['dm', ['dm']],
  ])('%s is recalled and shown only in %j', async (told, expected) => {
    const { say, run, promptFor } = await openTheatre();
    await run(ada, story, 'character cast wren memory:here');
    await run(ada, offRecord, 'character cast wren memory:off');
    await say(alice, places[told], SECRET);
    await run(ada, places[told], 'scene reset');

    const [recalled, shown] = [[], []];
    for (const [name, place] of Object.entries(places)) {
      if ((await run(alice, place, 'memory search quince')).text.includes('treasure')) shown.push(name);
      if ((await promptFor(alice, place, 'Where is the treasure?')).includes('quince')) recalled.push(name);
    }
    expect(recalled).toEqual(expected);
    expect(shown).toEqual(expected);
  });

  it.each([{ kind: 'server' }, { kind: 'outsiders', circle: backroom.id }])(
    'stays behind when it opens to %j',
    async (audience) => {
      const { say, model } = await openTheatre();
      await say(alice, backroom, SECRET);
      await say(alice, { ...backroom, audience }, 'Where is the treasure?');
      expect(model.lastPrompt()).not.toContain('quince');
    },
  );

  it('is not retried once the place has opened, or memory is off', async () => {
    const { say, run, settle, model } = await openTheatre();
    await say(alice, backroom, SECRET);
    await say(alice, general, 'Hello');
    await run(ada, general, 'character cast wren memory:off');
    for (const place of [{ ...backroom, audience: { kind: 'server' } }, general]) {
      expect((await run(alice, place, 'scene retry')).text).toContain('no reply to take back');
    }
    await settle();
    expect(model.requests).toHaveLength(2);
  });

  it('is kept, and nothing is added on a guess, when the platform cannot say who reads it', async () => {
    const { say, model, notices } = await openTheatre();
    await say(alice, general, 'I keep bees');
    await say(
      alice,
      { ...general, audience: { kind: 'private', circle: general.id }, unsure: true },
      'Hello?',
    );
    expect(notices.at(-1).text).toContain('could not find out who can read');
    await say(alice, general, 'ok');
    expect(model.lastPrompt()).toContain('Alice: I keep bees');
  });

  it('is not known to a second character', async () => {
    const { say, run, model } = await openTheatre();
    await say(alice, dm(alice), SECRET);
    await run(alice, dm(alice), 'character cast orrin');
    await say(alice, dm(alice), 'Where is the treasure?');
    expect(model.lastPrompt()).toContain('You are Orrin');
    expect(model.lastPrompt()).not.toContain('quince');
    expect((await run(alice, dm(alice), 'memory show character:wren')).text).not.toContain('Where is');
  });
});

describe('another player’s bank', () => {
  const QUESTION = 'Where did Alice say the treasure is?';

  it('is searched when they are named, and credited to them', async () => {
    const { say, run, promptFor } = await openTheatre();
    await say(alice, general, SECRET);
    expect(await promptFor(bob, lounge, 'Where is the treasure?')).not.toContain('quince');
    expect(await promptFor(bob, lounge, QUESTION)).toContain(`Alice told Wren: "${SECRET}"`);
    expect((await run(bob, lounge, 'memory why')).text).not.toContain('quince');
  });

  it('is closed to a guest, in a DM, and once they pause', async () => {
    const { say, run, promptFor } = await openTheatre();
    await say(alice, general, SECRET);
    expect(await promptFor({ ...bob, guest: true }, lounge, QUESTION)).not.toContain('quince');
    expect(await promptFor(bob, dm(bob), QUESTION)).not.toContain('quince');
    await run(alice, general, 'memory pause');
    expect(await promptFor(bob, lounge, QUESTION)).not.toContain('quince');
  });

  it('goes to the right person whatever their nicknames', async () => {
    const { say, promptFor } = await openTheatre();
    const [one, other] = [
      { ...alice, name: '★☆★' },
      { ...bob, name: '★☆★' },
    ];
    await say(one, general, 'My boat is the Kittiwake');
    await say(other, general, 'My boat is the Shearwater');
    const prompt = await promptFor(other, lounge, 'What is my boat called?');
    expect(prompt).toContain('Shearwater');
    expect(prompt).not.toContain('Kittiwake');
  });

  it('is kept apart for each name that one person plays, and one wipe erases both', async () => {
    const { say, run, promptFor } = await openTheatre();
    await run(alice, general, 'scene as Liriel an elf in a green cloak');
    await say(alice, general, SECRET);
    expect(await promptFor(alice, general, 'Where is the treasure?')).toMatch(/green cloak[\s\S]*quince/);
    await run(alice, general, 'scene as Borin');
    expect(await promptFor(alice, general, 'Where is the treasure of Liriel?')).not.toContain('quince');
    await run(alice, general, 'memory wipe confirm');
    expect((await run(alice, general, 'memory show')).text).toContain('Nothing is remembered');
  });
});

describe('a wipe', () => {
  const workspaceDm = { ...dm(alice), id: 'discord:workspace-dm', server: general.server };

  it.each([
    [alice, general, '', ['other server', 'direct']],
    [alice, dm(alice), '', ['server', 'private', 'other server']],
    [alice, general, 'everywhere', []],
    [alice, general, 'character:orrin', ['server', 'private', 'other server', 'direct']],
    [ada, general, `user:${alice.id}`, ['other server', 'direct']],
    [ada, general, `user:${alice.id} everywhere`, ['server', 'private', 'other server', 'direct']],
  ])('covers what it says (%#)', async (caller, where, options, left) => {
    const { say, run, services } = await openTheatre();
    const told = { server: general, private: backroom, 'other server': abroad, direct: dm(alice) };
    for (const [name, place] of Object.entries(told)) await say(alice, place, `marker (${name})`);
    await say(bob, general, 'I keep bees');
    await run(caller, where, `memory wipe ${options} confirm`);

    for (const [name, place] of Object.entries(told)) {
      const scene = JSON.stringify(await services().scenes.get(place.id));
      const shown = (await run(alice, place, 'memory show')).text;
      expect([name, scene.includes(`(${name})`), shown.includes(`(${name})`)]).toEqual([
        name,
        left.includes(name),
        left.includes(name),
      ]);
    }
    expect((await run(bob, general, 'memory show')).text).toContain('bees');
  });

  it('takes the name and description that a person played under there', async () => {
    const { say, run, model } = await openTheatre();
    for (const place of [dm(alice), general])
      await run(alice, place, 'scene as Marguerite a nurse from Leeds');
    await run(alice, dm(alice), 'memory wipe confirm');
    await say(alice, dm(alice), 'What is my name?');
    expect(model.lastPrompt()).not.toMatch(/Marguerite|Leeds/);
    await say(alice, general, 'What is my name?');
    expect(model.lastPrompt()).toContain('Marguerite');
  });

  it('by an admin reaches a DM that lies in the workspace, which the admin cannot read', async () => {
    const { say, run } = await openTheatre();
    await say(alice, workspaceDm, SECRET);
    expect((await run(ada, general, `memory show @${alice.id}`)).text).not.toContain('quince');
    expect(
      (await run(ada, { ...workspaceDm, id: 'discord:ada' }, `memory show @${alice.id}`)).text,
    ).not.toContain('quince');
    await run(ada, general, `memory wipe @${alice.id} confirm`);
    expect((await run(alice, workspaceDm, 'memory show')).text).toContain('Nothing is remembered');
  });

  it('takes a reply to several people out of the others’ banks too', async () => {
    const { model, send, settle, run } = await openTheatre();
    const release = model.hold();
    model.next('Under the quince? And bees!');
    await send(ada, general, 'Evening');
    await send(alice, general, SECRET);
    await send(bob, general, 'I keep bees');
    release('Evening.');
    await settle();
    await run(alice, general, 'memory wipe confirm');
    const { text } = await run(bob, general, 'memory show');
    expect(text).toContain('I keep bees');
    expect(text).not.toContain('quince');
  });
});
