import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** Tokens as OpenAI's recent models count them: an estimate for any other. */
export const countO200k = (text: string): number => countTokens(text, AS_PLAIN_TEXT);
