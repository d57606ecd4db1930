import { LRUCache } from 'lru-cache';
import { Lanes } from '../lanes.ts';
import { fillMacros } from '../persona/card.ts';
import { Problem } from '../problem.ts';
import type { Part } from './casting.ts';
import type { Answer } from './command.ts';
import type { Command } from './define.ts';
import { dispatch } from './dispatch.ts';
import type { Erasure } from './erasure.ts';
import { describeFailure } from './failure.ts';
import { playerIn } from './people.ts';
import type { Caller, Host, Id, Invocation, Message, Person, Place, Platform } from './platform.ts';
import { isAmong, isPlayerLine } from './scene.ts';
import type { Services } from './services.ts';
import { callsOnOffbook, chooseSpeaker } from './speaker.ts';
import { Turns } from './turns.ts';

const MAX_MESSAGE_LENGTH = 12_000;

const isOutOfCharacter = (text: string) => text.startsWith('//') || /^\(\((?:(?!\)\)).)*\)\)$/s.test(text);

/** What one platform's adapter talks to. */
export class Runtime implements Host {
  readonly turns: Turns;
  /** Keeps a place's messages, edits and deletions in their order of arrival. */
  readonly #arrivals = new Lanes();
  /** A message can be delivered again after it has left the scene. */
  readonly #seen = new LRUCache<Id, true>({ max: 5000 });

  constructor(
    private readonly services: Services,
    private readonly erasure: Erasure,
    readonly commands: readonly Command[],
    private readonly platform: Platform,
  ) {
    this.turns = new Turns(services, platform);
  }

  async hear(message: Message): Promise<void> {
    if (this.#seen.has(message.id)) return;
    this.#seen.set(message.id, true);
    await this.#arrivals
      .run(message.place.id, () => this.#takeIn(message))
      .catch((error) => this.#failed(error, callsOnOffbook(message) ? message.place : undefined));
  }

  async edited(places: Id[], message: Id, text: string): Promise<void> {
    const words = text.trim();
    if (!words || isOutOfCharacter(words) || words.length > MAX_MESSAGE_LENGTH)
      return this.deleted(places, [message]);
    await this.#afterArrivals(places, () => this.erasure.edit(places, message, words));
  }

  async deleted(places: Id[], messages: Id[]): Promise<void> {
    await this.#afterArrivals(places, () => this.erasure.retract(places, messages));
  }

  async lost(_placeOrServer: Id): Promise<void> {}

  async joined(_server: Id): Promise<void> {}

  async everyoneRole(_server: Id): Promise<Id | undefined> {
    return undefined;
  }

  async run(command: Invocation | string, caller: Caller): Promise<Answer> {
    const { services, erasure, platform, turns } = this;
    try {
      return await dispatch(this.commands, command, { ...services, caller, erasure, platform, turns });
    } catch (error) {
      return { text: describeFailure(error, services.log) };
    }
  }

  suggestCharacters(typed: string): { name: string; value: string }[] {
    return this.services.company.all
      .filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(typed.toLowerCase()))
      .map(({ id, name }) => ({ name, value: id }));
  }

  /** Opens an empty scene with the greeting of whoever plays there, if it has one. */
  async greet(place: Place, person: Person): Promise<void> {
    const { casting, scenes, company, defaultCharacter, now } = this.services;
    const { parts, memory } = await casting.of(place);
    const card = company.get(parts.at(-1)?.character ?? defaultCharacter);
    const greeting = card?.greetings[now() % card.greetings.length];
    if (!card || !greeting || (await scenes.get(place.id))?.lines.length) return;
    const text = fillMacros(greeting, card, person.name);
    const messages = await this.platform.draft(place, card).post(text);
    const spoken = { messages, at: now(), name: card.name, text, heardBy: [card.id] };
    await scenes.add(place, memory, {
      ...spoken,
      kind: 'reply',
      character: card.id,
      answers: [],
      people: [person.id],
    });
  }

  async #takeIn(message: Message): Promise<void> {
    const { casting, scenes, company, defaultCharacter, now } = this.services;
    const { id, place } = message;
    const text = message.text.trim() || (callsOnOffbook(message) ? '…' : '');
    if (!text || isOutOfCharacter(text)) return;

    const cast = (await casting.of(place)).parts;
    if (cast.length === 0 && !callsOnOffbook(message)) return;
    const parts = cast.length > 0 ? cast : [{ character: defaultCharacter, mode: 'named' as const }];
    const lines = (await scenes.get(place.id))?.lines ?? [];
    if (lines.some((line) => isAmong(line, [id]))) return;

    const speaker = chooseSpeaker(message, parts, lines, company, now());
    // A character whose card has gone says so once, and not after every line of a busy channel.
    const saidSo =
      speaker && !company.get(speaker) && lines.some((line) => isPlayerLine(line) && line.failed === speaker);
    const awaits = saidSo && !callsOnOffbook(message) ? undefined : speaker;
    await this.#store({ ...message, text }, parts, awaits).catch((error) =>
      this.#failed(error, awaits ? place : undefined),
    );
  }

  async #store(
    { id, place, author, text, opensThread }: Message,
    parts: Part[],
    awaits?: string,
  ): Promise<void> {
    const { casting, scenes, people, now } = this.services;
    if (text.length > MAX_MESSAGE_LENGTH)
      throw new Problem(`That is over the limit of ${MAX_MESSAGE_LENGTH} characters.`);
    const { memory } = await this.turns.enter(place);
    if (awaits && opensThread) await casting.invite(place, awaits, now());
    if (awaits) await this.turns.expect(place);
    await scenes.add(place, memory, {
      kind: 'player',
      messages: [id],
      at: now(),
      author,
      ...playerIn(await people.get(author.id), place, author),
      text,
      heardBy: parts.map(({ character }) => character),
      awaits,
    });
    if (awaits) await this.turns.wake(place);
  }

  async #afterArrivals(places: Id[], work: () => Promise<void>): Promise<void> {
    await Promise.all(places.map((place) => this.#arrivals.run(place, async () => {})));
    await work().catch((error) => this.#failed(error));
  }

  async #failed(err: unknown, tell?: Place): Promise<void> {
    const { log } = this.services;
    if (tell) await this.turns.report(tell, describeFailure(err, log));
    else log[err instanceof Problem ? 'warn' : 'error']({ err }, 'Could not take in a message');
  }
}
