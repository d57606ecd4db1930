import { type Client, Events, GatewayDispatchEvents, type GatewayDispatchPayload } from 'discord.js';
import type { Logger } from 'pino';
import { Lanes } from '../../lanes.ts';
import type { Host } from '../../runtime/platform.ts';
import type { Directory } from './directory.ts';
import { isFromPerson, textOf, toMessage } from './messages.ts';
import { discordId } from './places.ts';

/**
 * Passes messages, edits and deletions to the host, each channel's in order of arrival.
 * It reads the gateway's own events, because discord.js drops those of channels that it has not cached.
 */
export class Inbox {
  readonly #lanes = new Lanes();

  constructor(
    private readonly client: Client,
    private readonly log: Logger,
  ) {}

  open(host: Host, directory: Directory): void {
    this.client.on(Events.Raw, (event: GatewayDispatchPayload) => this.#receive(event, directory, host));
  }

  /** Resolves once the host has been told of everything that arrived. */
  drained(): Promise<void> {
    return this.#lanes.idle();
  }

  #receive({ t: type, d: data }: GatewayDispatchPayload, directory: Directory, host: Host): void {
    switch (type) {
      case GatewayDispatchEvents.MessageCreate: {
        if (!isFromPerson(data)) return;
        // Translated at once, so that its audience is the one it was written for however long it queues.
        const translating = toMessage(directory, data).catch(this.#report);
        this.#enqueue(data.channel_id, async () => {
          const message = await translating;
          if (message) await host.hear(message);
        });
        return;
      }
      case GatewayDispatchEvents.MessageUpdate:
        // A link preview or a pin is an update too, but sets no time of editing.
        if (!data.edited_timestamp || !isFromPerson(data)) return;
        this.#enqueue(data.channel_id, async () =>
          host.edited([discordId(data.channel_id)], discordId(data.id), textOf(await directory.ready, data)),
        );
        return;
      case GatewayDispatchEvents.MessageDelete:
      case GatewayDispatchEvents.MessageDeleteBulk: {
        const ids = 'ids' in data ? data.ids : [data.id];
        this.#enqueue(data.channel_id, () => host.deleted([discordId(data.channel_id)], ids.map(discordId)));
      }
    }
  }

  #enqueue(channel: string, deliver: () => Promise<void>): void {
    this.#lanes.run(channel, deliver).catch(this.#report);
  }

  readonly #report = (err: unknown): void =>
    this.log.error({ err }, 'Could not pass on an event from Discord');
}
