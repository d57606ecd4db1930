import type { Platform } from '../../runtime/platform.ts';
import { Connection, type SlackOptions } from './connection.ts';
import { listen } from './listeners.ts';
import { Outbox } from './outbox.ts';

export function createSlack(options: SlackOptions): Platform {
  const { log } = options;
  const connection = new Connection(options);
  const { app } = connection;
  const outbox = new Outbox(app.client, log);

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
      listen(app, host, await connection.signIn(), log);
      await connection.open();
    },
    async stop() {
      await connection.close();
      await Promise.all(inHand);
    },
    draft: (place, speaker) => outbox.draft(place, speaker),
    withdraw: (_place, messages) => outbox.withdraw(messages),
    notify: (place, text, to) => outbox.notify(place, text, to),
  };
}
