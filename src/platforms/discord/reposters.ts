import { type Client, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { Logger } from 'pino';
import type { Payload } from './messages.ts';
import { causeOf, refusedWith } from './refusals.ts';

/** PluralKit and Tupperbox. Each id is both the application's and its bot user's. */
const REPOSTERS = ['466378653216014359', '431544605209788416'];

/** A message that one of them posted in a person's stead. */
export const isCopy = ({ webhook_id, application_id = '' }: Payload): boolean =>
  // The answer to a slash command looks the same, but its webhook is the application itself.
  REPOSTERS.includes(application_id) && Boolean(webhook_id) && webhook_id !== application_id;

/** Knows which servers use PluralKit or Tupperbox, so that no other server waits for them. */
export class Reposters {
  readonly #servers = new Set<string>();
  #searching = Promise.resolve();

  constructor(
    private readonly client: Client,
    private readonly stopped: AbortSignal,
    private readonly log: Logger,
  ) {}

  areIn(server?: string): boolean {
    return server !== undefined && this.#servers.has(server);
  }

  /** One server at a time, so that a start with many leaves the rate limit to replies. */
  lookIn(server: string): void {
    this.#searching = this.#searching.then(async () => {
      for (const bot of REPOSTERS) {
        if (await this.#isMember(bot, server)) return this.#found(server);
      }
    });
  }

  /** Discord tells of a new member only under a privileged intent, so one added later is known by its posts. */
  notice(message: Payload): void {
    const { guild_id, author } = message;
    if (guild_id && (isCopy(message) || REPOSTERS.includes(author.id))) this.#found(guild_id);
  }

  #found(server: string): void {
    if (!this.areIn(server)) this.log.info({ server }, 'PluralKit or Tupperbox is here: waiting for reposts');
    this.#servers.add(server);
  }

  async #isMember(user: string, server: string): Promise<boolean> {
    if (this.stopped.aborted) return false;
    try {
      await this.client.rest.get(Routes.guildMember(server, user));
      return true;
    } catch (error) {
      if (!refusedWith(error, RESTJSONErrorCodes.UnknownMember)) {
        this.log.debug({ server, cause: causeOf(error) }, 'Could not look for PluralKit or Tupperbox');
      }
      return false;
    }
  }
}
