import type { Logger } from 'pino';
import { Problem } from '../problem.ts';
import type { ChatModel } from './model.ts';

/** Turns to a second model when the first fails before its first word. */
export function withFallback(first: ChatModel, second: ChatModel, log: Logger): ChatModel {
  return {
    name: first.name,
    contextTokens: Math.min(first.contextTokens, second.contextTokens),
    concurrency: first.concurrency,
    countTokens: first.countTokens,
    get mayBeReasoning() {
      return first.mayBeReasoning;
    },
    async *stream(request) {
      let begun = false;
      try {
        for await (const piece of first.stream(request)) {
          begun = true;
          yield piece;
        }
      } catch (err) {
        if (begun || !(err instanceof Problem)) throw err;
        log.warn({ err }, `Falling back on ${second.name}`);
        yield* second.stream(request);
      }
    },
    async close() {
      await Promise.all([first.close(), second.close()]);
    },
  };
}
