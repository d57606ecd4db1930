import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { slackManifest } from '../../../src/platforms/slack/manifest.ts';
import type { Shown, StandIn } from '../stand-in.ts';
import { Ephemera, type Ephemeral } from './ephemera.ts';
import { httpApi } from './http.ts';
import { encode } from './screen.ts';
import { SocketMode } from './socket.ts';
import { TOKENS, type World } from './web-api.ts';
import { addressOf, BOT, idOf, type Message, TEAM, Workspace } from './workspace.ts';

export type SlackStandIn = Awaited<ReturnType<typeof startSlack>>;

/** A Slack workspace on loopback, with the app installed from its manifest. */
export async function startSlack() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const socket = new SocketMode(server);
  const workspace = new Workspace(({ is_ext_shared = false }, event) =>
    socket.push('events_api', {
      type: 'event_callback',
      team_id: TEAM,
      is_ext_shared_channel: is_ext_shared,
      event,
    }),
  );
  const ephemera = new Ephemera();
  const scopes = new Set(slackManifest([]).oauth_config.scopes.bot);
  const world: World = {
    url,
    workspace,
    ephemera,
    scopes,
    statuses: new Map(),
    uploads: new Map(),
    violations: [],
  };
  const { listener, calls, fail } = httpApi(world);
  server.on('request', listener);

  /** Posts a message exactly as Slack would carry it: `text` is mrkdwn. */
  function send(place: string, fields: Partial<Message>): string {
    const id = workspace.add(place, fields);
    workspace.announce(id);
    return id;
  }

  /** Runs a command, given its name and the text after it. */
  function type(user: string, place: string, line: string): Promise<Shown> {
    if (addressOf(place).thread) {
      send(place, { user, text: encode(`!${line}`) });
      return toShown(ephemera.expectPost(user, place));
    }
    const [name, ...words] = encode(line).split(' ');
    const { path, answer } = ephemera.expectResponse(user, place, false);
    socket.push('slash_commands', {
      command: `/${name}`,
      text: words.join(' ').replace(/<@(\w+)>/g, '<@$1|handle>'),
      team_id: TEAM,
      user_id: user,
      channel_id: place,
      response_url: url + path,
    });
    return toShown(answer);
  }

  function press(shown: Ephemeral, label: string, user: string): Promise<Shown> {
    const button = shown.buttons.find(({ text }) => text.text === label);
    if (!button) return Promise.reject(new Error(`There is no button labelled ${label}`));
    const { path, answer } = ephemera.expectResponse(user, shown.place, true);
    socket.push('interactive', {
      type: 'block_actions',
      team: { id: TEAM },
      user: { id: user },
      channel: { id: addressOf(shown.place).channel },
      actions: [button],
      response_url: url + path,
    });
    return toShown(answer);
  }

  async function toShown(answer: Promise<Ephemeral>): Promise<Shown> {
    const filesBefore = workspace.files.length;
    const shown = await answer;
    const file = workspace.files
      .slice(filesBefore)
      .find(({ channel }) => channel === workspace.dm(shown.user));
    return {
      text: shown.text,
      buttons: shown.buttons.map(({ text }) => text.text),
      ...(file && { file: { name: file.name, content: file.content } }),
      press: (label, user = shown.user) => press(shown, label, user),
    };
  }

  const people = {
    alice: workspace.addUser('Alice'),
    bob: workspace.addUser('Bob'),
    admin: workspace.addUser('Ada', { is_admin: true }),
  };
  const standIn: StandIn = {
    env: { SLACK_BOT_TOKEN: TOKENS.bot, SLACK_APP_TOKEN: TOKENS.app, SLACK_API_URL: `${url}/api/` },
    people,
    places: {
      general: workspace.addChannel(),
      lounge: workspace.addChannel(),
      secret: workspace.addChannel({ is_private: true }),
    },
    dm: (person) => workspace.dm(person),
    thread: (channel) => workspace.add(channel, { user: people.admin, text: 'A new thread' }),
    connected: () => socket.connected(),

    say(user, place, text, { mention = false } = {}) {
      const id = send(place, { user, text: encode(mention ? `<@${BOT.user}> ${text}` : text) });
      // A thread is not among the channels, so it stays the place of the answer.
      const channel = workspace.channels.get(place);
      const opensThread = mention && channel && !channel.is_im && !channel.is_mpim;
      return { id, answeredIn: opensThread ? id : place };
    },
    redeliver: (message) => workspace.announce(message),
    edit: (message, text) => workspace.change(message, { text: encode(text) }),
    remove: (message) => workspace.remove(message),
    command: (user, place, name, options = {}) =>
      type(user, place, [name.replace(/^\//, ''), ...Object.entries(options).flatMap(spell)].join(' ')),

    posts: (place) =>
      [...workspace.messages].flatMap(([id, { channel, message, shown }]) =>
        shown && idOf(channel, message.thread_ts) === place
          ? [{ id, name: shown.name, avatar: shown.avatar, text: shown.text }]
          : [],
      ),
    whispers: (person) => ephemera.whispers.filter(({ user }) => user === person).map(({ text }) => text),
    violations: world.violations,
    async close() {
      socket.drop();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return {
    ...standIn,
    workspace,
    socket,
    ephemera,
    scopes,
    statuses: world.statuses,
    calls,
    fail,
    send,
    type,
  };
}

/** How a person types an option. */
function spell([name, value]: [string, string | number | boolean]): string[] {
  if (name === 'user') return [`<@${value}>`];
  if (typeof value === 'boolean') return value ? [name] : [];
  return [`${name}:${value}`];
}
