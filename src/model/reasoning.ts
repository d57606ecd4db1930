/** Drops a model's reasoning: closed, cut off in mid-thought, or with the opening tag left to the template. */
export const withoutReasoning = (text: string): string =>
  text
    .replace(/<(think|thinking)>[\s\S]*?(<\/\1>|$)/gi, '')
    .replace(/^[\s\S]*<\/(think|thinking)>/i, '')
    .trimStart();
