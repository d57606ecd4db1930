import { LRUCache } from 'lru-cache';
import { Lanes } from '../lanes.ts';
import { Problem } from '../problem.ts';
import { asksIfPerson, signalsSelfHarm } from './care.ts';
import type { Part } from './casting.ts';
import type { Erasure } from './erasure.ts';
import type { Notices } from './notices.ts';
import { playerIn } from './people.ts';
import { showing } from './pictures.ts';
import type { Id, Message } from './platform.ts';
import { isAmong } from './scene.ts';
import type { Services } from './services.ts';
import { callsOnOffbook, chooseSpeakers } from './speaker.ts';
import type { Turns } from './turns.ts';

const MAX_MESSAGE_LENGTH = 12_000;

const isOutOfCharacter = (text: string) => text.startsWith('//') || /^\(\((?:(?!\)\)).)*\)\)$/s.test(text);

/** Takes in what people write, edit and delete. */
export class Listener {
  /** Keeps a place's messages, edits and deletions in their order of arrival. */
  readonly #arrivals = new Lanes();
  /** A message can be delivered again after it has left the scene. */
  readonly #seen = new LRUCache<Id, true>({ max: 5000 });

  constructor(
    private readonly services: Services,
    private readonly erasure: Erasure,
    private readonly turns: Turns,
    private readonly notices: Notices,
  ) {}

  async hear(message: Message): Promise<void> {
    if (this.#seen.has(message.id)) return;
    this.#seen.set(message.id, true);
    await this.#arrivals
      .run(message.place.id, () => this.#takeIn(message))
      .catch((error) => this.#failed(error, callsOnOffbook(message) ? message : undefined));
  }

  /** An edit into something that would not have been kept counts as a deletion. */
  edited(places: Id[], message: Id, edit: string): Promise<void> {
    const text = edit.trim();
    return this.#afterArrivals(places, async () => {
      if (!(await this.erasure.holds(places, [message]))) return;
      const unfit =
        !text ||
        isOutOfCharacter(text) ||
        (await this.#screen(text).then(
          () => false,
          () => true,
        ));
      await (unfit ? this.erasure.retract(places, [message]) : this.erasure.edit(places, message, text));
    });
  }

  deleted(places: Id[], messages: Id[]): Promise<void> {
    return this.#afterArrivals(places, () => this.erasure.retract(places, messages));
  }

  async #takeIn(message: Message): Promise<void> {
    const { casting, scenes, company, people, policy, defaultCharacter, now } = this.services;
    const { id, place, author, pictures = [] } = message;
    const typed = message.text.trim();
    await policy.notice(author, place);
    const cast = (await casting.of(place)).parts;
    if (!callsOnOffbook(message) && (cast.length === 0 || (!typed && pictures.length === 0))) return;
    const lines = (await scenes.get(place.id))?.lines ?? [];
    if (lines.some((line) => isAmong(line, [id]))) return;

    const who = playerIn(await people.get(author.id), place, author, message.playedAs);
    const words = typed.slice(0, MAX_MESSAGE_LENGTH);
    if (signalsSelfHarm(words, who.player.as !== undefined)) await this.notices.care(place, author);
    if (isOutOfCharacter(typed))
      return asksIfPerson(words) ? this.notices.notAPerson(place, author) : undefined;

    const parts: Part[] = cast.length > 0 ? cast : [{ character: defaultCharacter, mode: 'named' }];
    const [speaker, ...next] = chooseSpeakers(message, parts, lines, company, now());
    // A character whose card has gone says so once, and not after every line of a busy channel.
    const saidSo = speaker && !company.get(speaker) && lines.some(({ failed }) => failed === speaker);
    const awaits = saidSo && !callsOnOffbook(message) ? undefined : speaker;
    try {
      await policy.admit(author, place);
      await this.#screen(typed);
      const { memory } = await this.turns.enter(place);
      if (awaits && message.opensThread) await casting.invite(place, awaits, now());
      if (awaits) await this.turns.expect(place, id, pictures);
      await scenes.add(place, memory, {
        kind: 'player',
        messages: [id],
        at: now(),
        author,
        ...who,
        text: [typed, pictures.length > 0 && showing(pictures)].filter(Boolean).join('\n') || '…',
        heardBy: parts.map(({ character }) => character),
        ...(awaits && { awaits, next, askedBy: author }),
      });
      if (awaits) await this.turns.wake(place);
    } catch (error) {
      await this.#failed(error, awaits ? message : undefined);
    }
  }

  async #screen(text: string): Promise<void> {
    if (text.length > MAX_MESSAGE_LENGTH)
      throw new Problem(`That is over the limit of ${MAX_MESSAGE_LENGTH} characters.`);
    if (await this.services.moderator?.flags(text))
      throw new Problem('That message did not pass moderation, so no character heard it.');
  }

  async #afterArrivals(places: Id[], work: () => Promise<void>): Promise<void> {
    await Promise.all(places.map((place) => this.#arrivals.run(place, async () => {})));
    await work().catch((error) => this.#failed(error));
  }

  async #failed(err: unknown, addressed?: Message): Promise<void> {
    if (addressed) await this.notices.failed(addressed.place, err, { person: addressed.author });
    else
      this.services.log[err instanceof Problem ? 'debug' : 'error']({ err }, 'Could not take in a message');
  }
}
