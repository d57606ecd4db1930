import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { App, SocketModeReceiver } from '@slack/bolt';
import type { Logger } from 'pino';
import { messageOf, Problem } from '../../problem.ts';
import { boltLogger, clientOptions } from './bolt-options.ts';
import { problemOf, refusalOf } from './errors.ts';
import { missingScopes } from './manifest.ts';

export interface SlackOptions {
  botToken: string;
  appToken: string;
  apiUrl?: string;
  log: Logger;
}

/** Where Offbook is installed, and who it is there. */
export interface Installation {
  team: string;
  botUser: string;
}

const CURES = {
  SLACK_BOT_TOKEN:
    "Copy the Bot User OAuth Token, which starts with xoxb-, from the app's OAuth & Permissions page.",
  SLACK_APP_TOKEN:
    "Generate an App-Level Token with connections:write, which starts with xapp-, on the app's Basic Information page.",
};

const PASSING_FAULTS = [
  'fatal_error',
  'internal_error',
  'ratelimited',
  'request_timeout',
  'service_unavailable',
];

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 60_000;

/** A Bolt app and the life of its socket. */
export class Connection {
  readonly app: App;
  readonly #socket: SocketModeReceiver['client'];
  readonly #stopping = new AbortController();
  readonly #log: Logger;

  constructor({ botToken, appToken, apiUrl, log }: SlackOptions) {
    if (!appToken) throw new Problem(`SLACK_APP_TOKEN is not set. ${CURES.SLACK_APP_TOKEN}`);
    setMaxListeners(0, this.#stopping.signal);
    const logger = boltLogger(log);
    const options = () => clientOptions(apiUrl || 'https://slack.com/api/', this.#stopping.signal);
    const receiver = new SocketModeReceiver({
      appToken,
      logger,
      installerOptions: { clientOptions: options() },
      // Bolt's own reconnection ends in an unhandled rejection when the network is down.
      autoReconnectEnabled: false,
    });
    this.app = new App({
      token: botToken,
      receiver,
      logger,
      clientOptions: options(),
      // Otherwise a bad token is an unhandled rejection too.
      deferInitialization: true,
      convoStore: false,
    });
    this.#socket = receiver.client;
    this.#log = log;
  }

  async signIn(): Promise<Installation> {
    const auth = await this.app
      .init()
      .then(() => this.app.client.auth.test())
      .catch(blame('SLACK_BOT_TOKEN'));
    if (!auth.bot_id || !auth.team_id || !auth.user_id) {
      throw new Problem(`SLACK_BOT_TOKEN is not a bot's token. ${CURES.SLACK_BOT_TOKEN}`);
    }
    // Some scopes fail quietly: without chat:write.customize, Slack ignores a character's name.
    const missing = missingScopes(auth);
    if (missing.length > 0) {
      this.#log.warn(
        `The Slack app lacks ${missing.join(', ')}. Update it from slack-manifest.yaml and reinstall it.`,
      );
    }
    return { team: auth.team_id, botUser: auth.user_id };
  }

  async open(): Promise<void> {
    await this.#socket.start().catch(blame('SLACK_APP_TOKEN'));
    // Slack closes every socket after a few hours.
    this.#socket.once('disconnected', () => this.#reopen());
  }

  async close(): Promise<void> {
    this.#stopping.abort();
    await this.#socket.disconnect();
  }

  async #reopen(): Promise<void> {
    const { signal } = this.#stopping;
    for (let pause = FIRST_PAUSE_MS; !signal.aborted; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      try {
        return await this.open();
      } catch (error) {
        if (!signal.aborted) this.#log.warn(`Reconnecting to Slack. ${messageOf(error)}`);
        await sleep(pause, undefined, { signal }).catch(() => {});
      }
    }
  }
}

const blame =
  (setting: keyof typeof CURES) =>
  (error: unknown): never => {
    const refusal = refusalOf(error);
    if (!refusal || PASSING_FAULTS.includes(refusal)) throw problemOf(error);
    throw new Problem(`Slack refused ${setting} (${refusal}). ${CURES[setting]}`);
  };
