import PQueue from 'p-queue';
import { type Clock, MINUTE, SECOND } from '../time.ts';
import type { ChatModel, ChatRequest } from './model.ts';

/** How long after a reply upkeep may start. On a model with one slot it also displaces the cached prompt. */
const LULL = { oneSlot: MINUTE, manySlots: 2 * SECOND };
/** A busy server may never have a lull, so after this long upkeep runs beside its replies. */
const LONGEST_WAIT = 10 * MINUTE;

/** Who a reply is for, and the server or the like that they belong to. */
interface Asker {
  group: string;
  person: string;
}

/** Replies and memory upkeep share one model, and replies come first. */
export class SharedModel {
  readonly #replies: PQueue;
  readonly #underWay = new Set<Asker>();
  readonly #closing = new AbortController();
  #interruption = new AbortController();
  #lastReply = -Infinity;
  #waitingSince: number | undefined;

  constructor(
    readonly model: ChatModel,
    private readonly now: Clock,
  ) {
    this.#replies = new PQueue({ concurrency: model.concurrency });
  }

  /** `onText` sees all the text so far, and stops the model by returning true. */
  async reply(request: ChatRequest, onText: (text: string) => boolean, asker: Asker): Promise<string> {
    this.#interruption.abort();
    this.#interruption = new AbortController();
    const priority = -this.#placeInLine(asker);
    this.#underWay.add(asker);
    try {
      return await this.#replies.add(() => complete(this.model, request, onText), { priority });
    } finally {
      this.#underWay.delete(asker);
      this.#lastReply = this.now();
    }
  }

  /** An estimate, which leaves out pictures and hidden reasoning. */
  tokensIn({ messages }: ChatRequest, answer: string): number {
    return this.model.countTokens([...messages.map(({ content }) => content), answer].join('\n'));
  }

  /** When to ask again, or nothing if upkeep may start now. */
  busyUntil(): number | undefined {
    const lull = this.model.concurrency > 1 ? LULL.manySlots : LULL.oneSlot;
    const free = (this.#replies.pending > 0 ? this.now() : this.#lastReply) + lull;
    this.#waitingSince ??= this.now();
    return free <= this.now() || this.#starved() ? undefined : free;
  }

  /** Gives `undefined` if a reply needs the model, now or before the answer is whole. */
  async upkeep(request: ChatRequest): Promise<string | undefined> {
    if (this.busyUntil() !== undefined) return undefined;
    const interruption = this.#interruption.signal;
    const signal = AbortSignal.any([this.#closing.signal, ...(this.#starved() ? [] : [interruption])]);
    try {
      const answer = await complete(this.model, { ...request, signal });
      if (!interruption.aborted) this.#waitingSince = undefined;
      return answer;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  endUpkeep(): void {
    this.#closing.abort();
  }

  /** When replies must queue, groups take turns, and so do the people within a group. */
  #placeInLine({ group, person }: Asker): number {
    const inGroup = [...this.#underWay].filter((other) => other.group === group).map((other) => other.person);
    const people = new Set([...inGroup, person]).size;
    return inGroup.filter((other) => other === person).length * people + (people - 1) / 2;
  }

  /** Waiting counts only while replies keep coming. */
  #starved(): boolean {
    if (this.#replies.pending === 0 && this.now() - this.#lastReply > MINUTE) this.#waitingSince = this.now();
    return this.model.concurrency > 1 && this.now() - (this.#waitingSince ?? this.now()) > LONGEST_WAIT;
  }
}

export async function complete(model: ChatModel, request: ChatRequest, onText?: (text: string) => boolean) {
  let text = '';
  for await (const piece of model.stream(request)) {
    text += piece;
    if (onText?.(text) && !model.mayBeReasoning) break;
  }
  return text;
}
