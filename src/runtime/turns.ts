import { Lanes } from '../lanes.ts';
import { Problem } from '../problem.ts';
import { Directory } from '../store/directory.ts';
import { plain } from '../text.ts';
import { MINUTE } from '../time.ts';
import type { Cast } from './casting.ts';
import { describeFailure } from './failure.ts';
import type { Id, Place, Platform } from './platform.ts';
import { idsOf, isAmong, isPlayerLine, type PlayerLine, waiting } from './scene.ts';
import type { Services } from './services.ts';
import { Turn } from './turn.ts';

/** After a longer outage the conversation has moved on. */
const STILL_WAITING = 15 * MINUTE;

/** Orders a platform's turns within each place. Places never wait for each other. */
export class Turns {
  readonly #queues = new Lanes();
  /** From the platform to the places where a reply is owed, to pick up after a crash. */
  readonly #owed: Directory;
  readonly #leftOver: { place: Place; dropped: boolean }[] = [];
  #finishing = false;

  constructor(
    private readonly services: Services,
    private readonly platform: Platform,
  ) {
    this.#owed = new Directory(services.store, 'owed');
  }

  /** Brings a place's scene in line with who can hear it now, and returns its cast. Nothing is said there without this. */
  async enter(place: Place): Promise<Cast> {
    const { casting, scenes } = this.services;
    if (place.unsure)
      throw new Problem('Offbook could not find out who can read this channel. Try again in a moment.');
    const cast = await casting.of(place);
    if (waiting(await scenes.restage(place, cast.memory)).length > 0) {
      await this.report(
        place,
        'Who can hear this place has changed, so the scene starts afresh. Say that again.',
      );
    }
    return cast;
  }

  /** Call before a line is stored as waiting, so that a restart can find it. */
  expect(place: Place): Promise<void> {
    return this.#owed.add(this.platform.name, place.id);
  }

  /** Answers whatever awaits a reply in a place, after the turn under way there. */
  async wake(place: Place): Promise<void> {
    await this.expect(place);
    void this.#queues.run(place.id, () =>
      this.#answerAll(place.id).catch((error) =>
        this.report(place, describeFailure(error, this.services.log)),
      ),
    );
  }

  /** Call before the platform connects. A reply that may have gone out in the last run is not sent again. */
  async settleLastRun(): Promise<void> {
    const { scenes, now } = this.services;
    for (const id of await this.#owed.list(this.platform.name)) {
      const scene = await scenes.get(id);
      const dropped = waiting(scene?.lines).filter(
        ({ answering, at }) => answering || now() - at > STILL_WAITING,
      );
      await this.#giveUp(id, dropped);
      if (scene) this.#leftOver.push({ place: scene.place, dropped: dropped.length > 0 });
      else await this.#owed.remove(this.platform.name, id);
    }
  }

  /** Answers the rest of what the last run left. */
  async resume(): Promise<void> {
    for (const { place: stored, dropped } of this.#leftOver.splice(0)) {
      const place = await this.platform.locate(stored);
      if (!place || place.unsure) continue;
      if (dropped)
        await this.report(
          place,
          'Offbook was stopped while replying. If no answer came, use `/scene retry`.',
        );
      await this.enter(place);
      await this.wake(place);
    }
  }

  idle(): Promise<void> {
    return this.#queues.idle();
  }

  /** Lets the turns under way end and starts no more. What still waits is answered after the next start. */
  finish(): Promise<void> {
    this.#finishing = true;
    return this.idle();
  }

  /** Tells a place why it gets no reply. */
  async report(place: Place, text: string): Promise<void> {
    await this.platform
      .notify(place, text)
      .catch((err) => this.services.log.warn({ err, place: place.id }, 'Could not post a notice'));
  }

  async #answerAll(place: Id): Promise<void> {
    const { scenes, company, log } = this.services;
    while (!this.#finishing) {
      const scene = await scenes.get(place);
      const character = waiting(scene?.lines)[0]?.awaits;
      if (!scene || !character) return this.#owed.remove(this.platform.name, place);
      if ((await this.enter(scene.place)).memory !== scene.memory) continue;

      const asked = waiting(scene.lines).filter(({ awaits }) => awaits === character);
      const card = company.get(character);
      try {
        if (!card) throw new Problem('Its card is missing or has an error.');
        await new Turn(this.services, this.platform, scene, card).take(asked);
      } catch (error) {
        await this.#giveUp(place, asked);
        if (error instanceof Problem) log.info({ place, character }, `No reply: ${error.message}`);
        await this.report(
          scene.place,
          `${plain(card?.name ?? character)} could not answer. ${describeFailure(error, log)}`,
        );
      }
    }
  }

  async #giveUp(place: Id, lines: PlayerLine[]): Promise<void> {
    const ids = idsOf(lines);
    await this.services.scenes.change(place, (all) =>
      all.map((line) =>
        isPlayerLine(line) && line.awaits && isAmong(line, ids)
          ? { ...line, awaits: undefined, answering: undefined, failed: line.awaits }
          : line,
      ),
    );
  }
}
