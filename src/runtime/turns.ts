import { Lanes } from '../lanes.ts';
import { Problem } from '../problem.ts';
import { Directory } from '../store/directory.ts';
import { plain } from '../text.ts';
import { MINUTE } from '../time.ts';
import { describeFailure } from './failure.ts';
import type { Id, Place, Platform } from './platform.ts';
import { isPlayerLine, type Line, type PlayerLine, withTurnState } from './scene.ts';
import type { Services } from './services.ts';
import { Turn } from './turn.ts';

/** After a longer outage the conversation has moved on. */
const STILL_WAITING = 15 * MINUTE;

const waiting = (lines: Line[] = []) => lines.filter(isPlayerLine).filter(({ awaits }) => awaits);
const idsOf = (lines: PlayerLine[]) => lines.flatMap(({ messages }) => messages);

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

  /** Answers whatever awaits a reply in a place, after the turn under way there. */
  async wake(place: Place): Promise<void> {
    await this.#owed.add(this.platform.name, place.id);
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
    for (const { place, dropped } of this.#leftOver.splice(0)) {
      if (dropped)
        await this.report(place, 'Offbook was stopped while replying. Say that again if no answer came.');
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

      const asked = waiting(scene.lines).filter(({ awaits }) => awaits === character);
      const card = company.get(character);
      try {
        if (!card) throw new Problem('Its card is missing or has an error.');
        await new Turn(this.services, this.platform, scene, card, asked).take();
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
    await this.services.scenes.change(place, (all) => withTurnState(all, idsOf(lines), {}));
  }
}
