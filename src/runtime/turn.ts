import { type Card, namesOf } from '../persona/card.ts';
import { Problem } from '../problem.ts';
import { ReplyCleaner } from '../prompt/clean.ts';
import { type Briefing, brief, linesStand } from './briefing.ts';
import type { Draft, Id, Platform } from './platform.ts';
import { introduceMemory, rememberExchange } from './remembering.ts';
import {
  idsOf,
  isAmong,
  isReplyLine,
  type Line,
  type PlayerLine,
  type ReplyLine,
  type Scene,
  withTurnState,
} from './scene.ts';
import type { Services } from './services.ts';

/** One character's reply to the lines that await it, from prompt to memory. */
export class Turn {
  #claim: Promise<unknown> | undefined;

  constructor(
    private readonly services: Services,
    private readonly platform: Platform,
    private readonly scene: Scene,
    private readonly card: Card,
  ) {}

  /** If something that it drew on is erased meanwhile, nothing is posted and the lines go on waiting. */
  async take(waiting: PlayerLine[]): Promise<void> {
    const { services, scene, card } = this;
    const draft = this.platform.draft(scene.place, card);
    let posted: Id[] | undefined;
    try {
      const briefing = await brief(services, scene, card, waiting);
      const text = await this.#compose(briefing, draft);
      await this.#claimLines(briefing);
      if (!(await this.#stands(briefing))) return;
      posted = await draft.post(text);
      await this.#record(this.#replyLine(posted, text, briefing), briefing);
    } finally {
      if (!posted) await draft.discard();
    }
  }

  async #compose(briefing: Briefing, draft: Draft): Promise<string> {
    const cleaner = new ReplyCleaner(namesOf(this.card), briefing.others);
    this.services.onPrompt?.(briefing.request);
    const raw = await this.services.model.reply(briefing.request, (soFar) => {
      const { text, ended } = cleaner.soFar(soFar);
      // A claim that fails is reported when `take` waits for it.
      if (text && draft.show)
        this.#claimLines(briefing).then(
          () => draft.show?.(text),
          () => {},
        );
      return ended;
    });
    const { text, ended } = cleaner.whole(raw);
    if (text) return text;
    if (ended) throw new Problem('The model wrote someone else’s line in place of its own.');
    throw new Problem(
      raw.trim() ? 'The model used up its tokens on reasoning.' : 'The model gave an empty reply.',
    );
  }

  /** Stored before anything reaches the screen. */
  #claimLines({ asked }: Briefing): Promise<unknown> {
    this.#claim ??= this.services.scenes.change(this.scene.place.id, (lines) =>
      withTurnState(lines, idsOf(asked), { awaits: this.card.id, answering: true }),
    );
    return this.#claim;
  }

  async #stands(briefing: Briefing): Promise<boolean> {
    const { scenes, memory } = this.services;
    const lines = (await scenes.get(this.scene.place.id))?.lines ?? [];
    return linesStand(briefing.lines, lines) && memory.banks.unchanged(briefing.banks);
  }

  #replyLine(messages: Id[], text: string, { asked, recalled }: Briefing): ReplyLine {
    return {
      kind: 'reply',
      messages,
      at: this.services.now(),
      character: this.card.id,
      name: this.card.name,
      text,
      heardBy: [...new Set(asked.flatMap(({ heardBy }) => heardBy))],
      answers: idsOf(asked),
      people: [...new Set(asked.map(({ author }) => author.id))],
      recalled: recalled.map(({ bank, memory, retention, reasons }) => ({
        bank: bank.id,
        id: memory.id,
        retention,
        reasons: reasons(),
      })),
    };
  }

  /** Erasing goes through scenes first and banks second, so this does the reverse, and nothing slips between. */
  async #record(reply: ReplyLine, { asked, lines: seen, recalled }: Briefing): Promise<void> {
    const { services, platform, scene, card } = this;
    const newcomers = await rememberExchange(services, scene, asked, reply);
    const kept = await services.scenes.change(scene.place.id, (lines) =>
      linesStand(asked, lines) ? withReply(lines, reply, seen) : undefined,
    );
    if (!kept) {
      await services.memory.eraser.retract(reply.answers);
      await services.store.scrub();
      return platform.withdraw(scene.place, reply.messages);
    }
    await services.memory.reinforce(recalled, card.memory.forgetfulness);
    for (const person of newcomers) await introduceMemory(services, platform, scene.place, card, person);
  }
}

/** The reply goes after the last line that it saw, ahead of any that arrived while it was being written. */
function withReply(lines: Line[], reply: ReplyLine, seen: Line[]): Line[] {
  const seenIds = idsOf(seen);
  // Only the latest reply to a person keeps its citations, so that the scene stays small.
  const superseded = (line: Line) =>
    isReplyLine(line) && line.people.every((id) => reply.people.includes(id));
  return withTurnState(lines, reply.answers, {})
    .map((line) => (superseded(line) ? { ...line, recalled: undefined } : line))
    .toSpliced(lines.findLastIndex((line) => isAmong(line, seenIds)) + 1, 0, reply);
}
