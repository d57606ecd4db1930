import type { Said } from '../memory/memory-bank.ts';
import { type Card, namesOf } from '../persona/card.ts';
import { Problem } from '../problem.ts';
import { ReplyCleaner } from '../prompt/clean.ts';
import { plain } from '../text.ts';
import { type Briefing, brief, linesStand } from './briefing.ts';
import { playerKey } from './labels.ts';
import { isPaused } from './people.ts';
import type { Draft, Id, Person, Platform } from './platform.ts';
import {
  isAmong,
  isReplyLine,
  type Line,
  type PlayerLine,
  type ReplyLine,
  type Scene,
  withTurnState,
} from './scene.ts';
import { accessFor } from './scopes.ts';
import type { Services } from './services.ts';

/** One character's reply to the lines that await it, from prompt to memory. */
export class Turn {
  readonly #answers: Id[];
  #claim: Promise<unknown> | undefined;

  constructor(
    private readonly services: Services,
    private readonly platform: Platform,
    private readonly scene: Scene,
    private readonly card: Card,
    private readonly asked: PlayerLine[],
  ) {
    this.#answers = asked.flatMap(({ messages }) => messages);
  }

  /** If something that it drew on is erased meanwhile, nothing is posted and the lines go on waiting. */
  async take(): Promise<void> {
    const { services, scene, card } = this;
    const draft = this.platform.draft(scene.place, card);
    let posted: Id[] | undefined;
    try {
      const briefing = await brief(services, scene, card, this.asked);
      const text = await this.#compose(briefing, draft);
      await this.#claimLines();
      if (!(await this.#stands(briefing))) return;
      posted = await draft.post(text);
      await this.#record(this.#replyLine(posted, text, briefing), briefing);
    } finally {
      if (!posted) await draft.discard();
    }
  }

  async #compose({ request, others }: Briefing, draft: Draft): Promise<string> {
    const cleaner = new ReplyCleaner(namesOf(this.card), others);
    this.services.onPrompt?.(request);
    const raw = await this.services.model.reply(request, (soFar) => {
      const { text, ended } = cleaner.soFar(soFar);
      // A claim that fails is reported when `take` waits for it.
      if (text && draft.show)
        this.#claimLines().then(
          () => draft.show?.(text),
          () => {},
        );
      return ended;
    });
    const { text } = cleaner.whole(raw);
    if (text) return text;
    throw new Problem(
      'The model gave an empty reply. If it is a reasoning model, it may have used up its tokens.',
    );
  }

  /** Stored before anything reaches the screen. */
  #claimLines(): Promise<unknown> {
    this.#claim ??= this.services.scenes.change(this.scene.place.id, (lines) =>
      withTurnState(lines, this.#answers, { awaits: this.card.id, answering: true }),
    );
    return this.#claim;
  }

  async #stands(briefing: Briefing): Promise<boolean> {
    const lines = (await this.services.scenes.get(this.scene.place.id))?.lines ?? [];
    return linesStand(briefing, lines) && this.services.memory.banks.unchanged(briefing.banks);
  }

  #replyLine(messages: Id[], text: string, { recalled }: Briefing): ReplyLine {
    return {
      kind: 'reply',
      messages,
      at: this.services.now(),
      character: this.card.id,
      name: this.card.name,
      text,
      heardBy: [...new Set(this.asked.flatMap(({ heardBy }) => heardBy))],
      answers: this.#answers,
      people: [...new Set(this.asked.map(({ author }) => author.id))],
      recalled: recalled.map(({ bank, memory, retention, reasons }) => ({
        bank: bank.id,
        id: memory.id,
        retention,
        reasons: reasons(),
      })),
    };
  }

  /** Erasing goes through scenes first and banks second, so this does the reverse, and nothing slips between. */
  async #record(reply: ReplyLine, briefing: Briefing): Promise<void> {
    const { scenes, memory, store } = this.services;
    const { place } = this.scene;
    const newcomers = await this.#remember(reply);
    const asked = { ...briefing, lines: this.asked };
    const kept = await scenes.change(place.id, (lines) =>
      linesStand(asked, lines) ? withReply(lines, reply, briefing.lines) : undefined,
    );
    if (!kept) {
      await memory.eraser.retract(this.#answers);
      await store.scrub();
      return this.platform.withdraw(place, reply.messages);
    }
    await memory.reinforce(briefing.recalled, this.card.memory.forgetfulness);
    for (const person of newcomers) await this.#introduceMemory(person);
  }

  /** Returns the people who have just been remembered for the first time. */
  async #remember(reply: ReplyLine): Promise<Person[]> {
    const { memory, people } = this.services;
    const { place } = this.scene;
    const said = (line: Line): Said => ({
      by: isReplyLine(line) ? 'character' : 'player',
      speaker: line.name,
      text: line.text,
      at: line.at,
      place: place.id,
      messages: line.messages,
      answers: isReplyLine(line) ? line.answers : undefined,
    });

    const newcomers: Person[] = [];
    for (const [key, { player, author, name }] of new Map(
      this.asked.map((line) => [playerKey(line.player), line]),
    )) {
      const scope = accessFor(place, author.id, this.scene.memory).writes;
      const preferences = await people.get(author.id);
      if (!scope || isPaused(preferences, place)) continue;
      const lines = [...this.asked.filter((line) => playerKey(line.player) === key), reply];
      const names = { player: name, character: this.card.name };
      await memory.remember({ scope, character: this.card.id, player }, names, lines.map(said));
      if (!preferences.told) newcomers.push(author);
    }
    return newcomers;
  }

  async #introduceMemory(person: Person): Promise<void> {
    const { place } = this.scene;
    await this.services.people.change(person.id, () => ({ told: true }));
    const admins =
      place.platform === 'terminal' ? '' : ' Admins can do both for their server, but cannot read DMs.';
    const note = `${plain(this.card.name)} will remember this chat, ${plain(person.name)}. See what is kept with \`/memory show\` and erase it with \`/memory wipe\`.${admins}`;
    await this.platform
      .notify(place, note, person)
      .catch((err) => this.services.log.warn({ err }, 'Could not tell someone that they are remembered'));
  }
}

/** The reply goes after the last line that it saw, ahead of any that arrived while it was being written. */
function withReply(lines: Line[], reply: ReplyLine, seen: Line[]): Line[] {
  const seenIds = seen.flatMap(({ messages }) => messages);
  // Only the latest reply to a person keeps its citations, so that the scene stays small.
  const superseded = (line: Line) =>
    isReplyLine(line) && line.people.every((id) => reply.people.includes(id));
  return withTurnState(lines, reply.answers, {})
    .map((line) => (superseded(line) ? { ...line, recalled: undefined } : line))
    .toSpliced(lines.findLastIndex((line) => isAmong(line, seenIds)) + 1, 0, reply);
}
