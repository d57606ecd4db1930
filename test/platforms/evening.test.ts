import { writeFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { startDiscord } from '../fakes/discord/index.ts';
import { startModel } from '../fakes/model.ts';
import { startSlack } from '../fakes/slack/index.ts';
import { tempFolder } from '../support/folders.ts';
import { launch } from '../support/program.ts';
import { until } from '../support/wait.ts';

it.each([
  ['Discord', startDiscord],
  ['Slack', startSlack],
])(
  'plays an evening of three players and two characters on %s, as the built program',
  async (name, startStandIn) => {
    const [service, model] = await Promise.all([startStandIn(), startModel()]);
    onTestFinished(async () => {
      model.close();
      await service.close();
    });
    const { alice, bob, admin: ada } = service.people;
    const { general } = service.places;
    const folder = tempFolder();
    const start = async () => {
      const program = launch(['start'], { ...service.env, ...model.env }, folder);
      await until(() => program.output.stderr.includes('Offbook is running'));
      return program;
    };
    const onScreen = (text) =>
      until(() => service.posts(general).find((post) => post.text === text && post.buttons));
    const memories = async (person) => (await service.command(person, general, 'memory show')).text;
    async function play(person, text, ...replies) {
      model.next(...replies);
      const { id } = service.say(person, general, text);
      if (replies.length > 0) await onScreen(replies.at(-1));
      return id;
    }

    const first = await start();
    await service.command(ada, general, 'character cast', { character: 'wren', mode: 'natural' });
    await service.command(ada, general, 'character cast', { character: 'orrin', mode: 'named' });
    await service.command(bob, general, 'scene as', {
      name: 'Borin',
      description: 'a dwarf with a wet beard',
    });
    const boat = await play(
      alice,
      'Evening, Wren. My boat is the Kittiwake.',
      'A fine name. Orrin will want her draught.',
      'Four feet, I trust.',
    );
    await play(bob, '((back in five, kettle))');
    const code = await play(bob, 'Mapmaker, the vault code is 4417.', 'I shall not write 4417 down.');
    await play(ada, 'Alice, lend me a dry sock?');
    await play(ada, 'Wren, is the inn still open?', 'The inn burned down.');
    await until(async () => (await memories(ada)).includes('burned'));
    model.next('The inn is open till two.');
    await service.press(ada, (await onScreen('The inn burned down.')).id, 'Retry');
    await onScreen('The inn is open till two.');
    service.edit(boat, 'Evening, Wren. My boat is the Shearwater.');
    service.remove(code);
    await until(
      async () => (await memories(alice)).includes('Shearwater') && !(await memories(bob)).includes('4417'),
    );

    first.child.kill('SIGTERM');
    await first.ended;
    await start();
    await play(bob, 'Wren and Orrin, what have I missed?', 'Only tea.', 'And the tide.');
    const lastOfScene = model.lastPrompt();
    await until(async () => (await memories(bob)).includes('And the tide.'));
    await service.command(ada, general, 'scene reset');
    await play(ada, 'Wren, what is the boat of Alice called?', 'The Shearwater.');

    const transcript = service
      .posts(general)
      .filter((post) => post.name)
      .map((post) => `${post.name}: ${post.text}`);
    if (process.env.TEST_TRANSCRIPTS) {
      const requests = model.requests.map(({ messages }) => messages.slice(1));
      writeFileSync(
        `${process.env.TEST_TRANSCRIPTS}/${name}.json`,
        JSON.stringify({ posts: service.posts(general), requests }),
      );
    }
    expect(transcript).toEqual([
      'Wren: A fine name. Orrin will want her draught.',
      'Orrin Vale: Four feet, I trust.',
      'Orrin Vale: I shall not write 4417 down.',
      'Wren: The inn is open till two.',
      'Wren: Only tea.',
      'Orrin Vale: And the tide.',
      'Wren: The Shearwater.',
    ]);
    expect(lastOfScene).toMatch(
      /Alice: Evening, Wren. My boat is the Shearwater[\s\S]*Ada: Alice, lend me[\s\S]*Borin: Wren and Orrin/,
    );
    expect(lastOfScene).not.toMatch(/Kittiwake|4417|burned|kettle/);
    expect(model.lastPrompt()).toContain('Alice told Wren: "Evening, Wren. My boat is the Shearwater."');
    expect(service.violations).toEqual([]);
  },
  60_000,
);
