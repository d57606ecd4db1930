import type { Platform } from '../../runtime/platform.ts';
import { Connection, type SlackOptions } from './connection.ts';
import { Directory } from './directory.ts';
import { addressOf } from './ids.ts';
import { Inbox } from './inbox.ts';
import { listen } from './listeners.ts';
import { Outbox } from './outbox.ts';
import { Threads } from './threads.ts';

export function createSlack(options: SlackOptions): Platform {
  const { log } = options;
  const connection = new Connection(options);
  const { app } = connection;
  const threads = new Threads(app.client);
  const outbox = new Outbox(app.client, threads, log);
  let directory: Directory | undefined;

  // Slack never resends an acknowledged event, so `stop` lets those in hand reach the host.
  const inHand = new Set<Promise<void>>();
  app.use(async ({ next }) => {
    const handling = next().catch((error) => log.error(`A Slack event was not handled. ${error.stack}`));
    inHand.add(handling);
    await handling;
    inHand.delete(handling);
  });

  return {
    name: 'slack',
    async start(host) {
      const { team, botUser } = await connection.signIn();
      directory = new Directory(app.client, team, log);
      const inbox = new Inbox(host, directory, threads, botUser);
      listen(app, host, { directory, inbox, outbox, botUser });
      await connection.open();
    },
    async stop() {
      await connection.close();
      await Promise.all(inHand);
    },
    locate: async ({ id, audience }) =>
      directory?.place(addressOf(id), undefined, audience.kind === 'direct'),
    draft: (place, speaker) => outbox.draft(place, speaker),
    withdraw: (_place, messages) => outbox.withdraw(messages),
    // No `removeButtons`: an edit would cost the post its character's name and icon.
    openThread: (channel, title) => threads.open(channel, title),
    notify: (place, text, to) => outbox.notify(place, text, to),
  };
}
