import PQueue from 'p-queue';
import { type Clock, MINUTE, SECOND } from '../time.ts';
import type { ChatModel, ChatRequest } from './model.ts';

/** How long after a reply upkeep may start. On a model with one slot it also displaces the cached prompt. */
const LULL = { oneSlot: MINUTE, manySlots: 2 * SECOND };
/** A busy server may never have a lull, so after this long upkeep runs beside its replies. */
const LONGEST_WAIT = 10 * MINUTE;

/** Replies and memory upkeep share one model, and replies come first. */
export class SharedModel {
  readonly #replies: PQueue;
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
  async reply(request: ChatRequest, onText: (text: string) => boolean): Promise<string> {
    this.#interruption.abort();
    this.#interruption = new AbortController();
    try {
      return await this.#replies.add(() => complete(this.model, request, onText));
    } finally {
      this.#lastReply = this.now();
    }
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
