import { randomUUID } from 'node:crypto';
import {
  InteractionResponseType as Callback,
  ComponentType,
  InteractionType,
  MessageFlags,
} from 'discord.js';
import type { Shown } from '../stand-in.ts';
import { enterCommand } from './commands.ts';
import { conform } from './openapi.ts';
import { Malformed, Refusal, type Request, type Routes } from './rest.ts';
import { buttonsOf, checkChoices, checkMessage } from './rules.ts';
import type { Json, World } from './world.ts';

export interface PagedAnswer extends Shown {
  /** Each message of the answer as it is on screen. `text` joins them, without their page numbers. */
  pages: string[];
  files: Shown['file'][];
}

interface Exchange {
  place: string;
  acknowledged: boolean;
  deadline: NodeJS.Timeout;
  /** The message whose button was pressed. */
  carrier?: Json;
  /** The original response, and then the follow-ups. */
  messages: Json[];
  finish(result: Json[]): void;
}

const FIRST_RESPONSE_MS = 3000;
/** Nothing in the protocol says that an answer is complete, so the stand-in reads on as a person would. */
const PAGE_NUMBER = /\n-# (\d+) of (\d+)$/;

/** Slash commands, buttons and autocomplete, from both sides. */
export class Interactions {
  readonly #exchanges = new Map<string, Exchange>();

  constructor(private readonly world: World) {}

  async command(person: string, place: string, name: string, options: Json = {}): Promise<PagedAnswer> {
    const data = enterCommand(this.world, place, name, options);
    return this.#read(
      person,
      place,
      await this.#open(person, place, InteractionType.ApplicationCommand, data),
    );
  }

  async press(person: string, post: string, label: string): Promise<PagedAnswer> {
    const message = this.world.message(post);
    return this.#read(person, message.channel_id, [message]).press(label);
  }

  async autocomplete(person: string, place: string, name: string, option: string, typed: string) {
    const data = enterCommand(this.world, place, name, { [option]: typed }, option);
    return this.#open(person, place, InteractionType.ApplicationCommandAutocomplete, data);
  }

  routes(): Routes {
    const webhook = `/webhooks/${this.world.application}/*`;
    return {
      'POST /interactions/*/*/callback': (request, _, token) => this.#acknowledge(token, request),
      [`PATCH ${webhook}/messages/@original`]: (request, token) => {
        conform(request.body, 'IncomingWebhookUpdateRequestPartial');
        const exchange = this.#acknowledged(token);
        return this.#write(exchange, exchange.messages[0] ?? {}, request);
      },
      [`POST ${webhook}`]: (request, token) => {
        conform(request.body, 'IncomingWebhookRequestPartial');
        const exchange = this.#acknowledged(token);
        return this.#write(exchange, this.#addMessage(exchange, request.body.flags), request);
      },
    };
  }

  close(): void {
    for (const { deadline } of this.#exchanges.values()) clearTimeout(deadline);
  }

  #open(person: string, place: string, type: InteractionType, data: Json, message?: Json): Promise<Json[]> {
    const { world } = this;
    const { guild_id, type: channelType } = world.channel(place);
    const token = randomUUID();
    return new Promise((finish, fail) => {
      const deadline = setTimeout(() => {
        this.#exchanges.delete(token);
        fail(new Error('The application did not respond'));
      }, FIRST_RESPONSE_MS);
      this.#exchanges.set(token, {
        place,
        acknowledged: false,
        deadline,
        carrier: message,
        messages: [],
        finish,
      });
      world.dispatch('INTERACTION_CREATE', {
        id: world.newId(),
        application_id: world.application,
        token,
        type,
        data,
        message,
        channel: { id: place, type: channelType },
        ...(guild_id
          ? {
              guild_id,
              member: { ...world.member(person), permissions: String(world.permissionsOf(person)) },
            }
          : { user: world.users.get(person) }),
        app_permissions: '0',
        entitlements: [],
        authorizing_integration_owners: {},
      });
    });
  }

  #acknowledge(token: string, request: Request): void {
    const exchange = this.#exchanges.get(token);
    if (!exchange) throw new Refusal(404, 10062, 'Unknown interaction');
    if (exchange.acknowledged) throw new Malformed('Interaction has already been acknowledged', 40060);
    const { type, data = {} } = request.body;
    checkChoices(data.choices ?? []);
    conform(request.body, 'POST /interactions/{interaction_id}/{interaction_token}/callback');
    exchange.acknowledged = true;
    clearTimeout(exchange.deadline);

    if (type === Callback.ApplicationCommandAutocompleteResult) exchange.finish(data.choices);
    else if (type === Callback.DeferredChannelMessageWithSource) this.#addMessage(exchange, data.flags);
    else if (type === Callback.DeferredMessageUpdate) this.#takeOverCarrier(exchange);
    else throw new Malformed('the stand-in expects a deferral');
  }

  #takeOverCarrier({ carrier, messages }: Exchange): void {
    if (!carrier) throw new Malformed('there is no message to update');
    if (!(carrier.flags & MessageFlags.Ephemeral))
      this.world.violations.push("A button's answer replaced a public post");
    messages.push(carrier);
  }

  #acknowledged(token: string): Exchange {
    const exchange = this.#exchanges.get(token);
    if (!exchange?.acknowledged) throw new Refusal(404, 10015, 'Unknown Webhook');
    return exchange;
  }

  #addMessage({ messages, place }: Exchange, flags = 0): Json {
    const { world } = this;
    if (!(flags & MessageFlags.Ephemeral)) world.violations.push("A command's answer was shown to everyone");
    const message = {
      id: world.newId(),
      type: 20,
      channel_id: place,
      author: world.users.get(world.bot),
      flags,
    };
    messages.push(message);
    return message;
  }

  /** As on Discord, buttons and files stay unless the request says otherwise. */
  #write(exchange: Exchange, message: Json, request: Request): Json {
    checkMessage(this.world, request);
    const { content, components, attachments } = request.body;
    message.content = content ?? message.content;
    message.components = components ?? message.components;
    message.file = request.files[0] ?? (attachments ? undefined : message.file);
    const [, page, pages] = PAGE_NUMBER.exec(message.content) ?? [];
    if (page === pages) exchange.finish(exchange.messages);
    // Discord does not send an upload back.
    return { ...message, file: undefined };
  }

  #read(caller: string, place: string, messages: Json[]): PagedAnswer {
    const pages: string[] = messages.map((message) => message.content ?? '');
    const buttons = messages.flatMap((message) => buttonsOf(message).map((button) => ({ button, message })));
    const files = messages.flatMap((message) => message.file ?? []);
    return {
      pages,
      text: pages.map((page) => page.replace(PAGE_NUMBER, '')).join('\n'),
      buttons: buttons.map(({ button }) => button.label),
      file: files[0],
      files,
      press: async (label, person = caller) => {
        const found = buttons.find(({ button }) => button.label === label);
        if (!found) throw new Error(`There is no button labelled ${label}`);
        const data = { custom_id: found.button.custom_id, component_type: ComponentType.Button };
        const answer = await this.#open(person, place, InteractionType.MessageComponent, data, found.message);
        return this.#read(person, place, answer);
      },
    };
  }
}
