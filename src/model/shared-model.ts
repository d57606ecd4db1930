import PQueue from 'p-queue';
import type { ChatModel, ChatRequest } from './model.ts';

/** Replies and memory upkeep share one model, and replies always come first. */
export class SharedModel {
  readonly #replies: PQueue;
  #upkeep = new AbortController();
  #closed = false;

  constructor(readonly model: ChatModel) {
    this.#replies = new PQueue({ concurrency: model.concurrency });
  }

  /** `onText` sees all the text so far, and stops the model by returning true. */
  reply(request: ChatRequest, onText: (text: string) => boolean): Promise<string> {
    // A model that serves many at once has room for upkeep until replies fill it.
    if (this.#replies.pending + 1 >= this.model.concurrency) this.#cancelUpkeep();
    return this.#replies.add(() => complete(this.model, request, onText));
  }

  /** Gives `undefined` if a reply needs the model, now or before the answer is whole. */
  async whenIdle(request: ChatRequest): Promise<string | undefined> {
    if (this.#closed || this.#replies.pending >= this.model.concurrency) return undefined;
    const { signal } = this.#upkeep;
    try {
      return await complete(this.model, { ...request, signal });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  endUpkeep(): void {
    this.#closed = true;
    this.#cancelUpkeep();
  }

  #cancelUpkeep(): void {
    this.#upkeep.abort();
    this.#upkeep = new AbortController();
  }
}

export async function complete(model: ChatModel, request: ChatRequest, onText?: (text: string) => boolean) {
  let text = '';
  for await (const piece of model.stream(request)) {
    text += piece;
    if (onText?.(text)) break;
  }
  return text;
}
