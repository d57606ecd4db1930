import { countTokens, setMergeCacheSize } from 'gpt-tokenizer/encoding/o200k_base';

// Each cached word keeps alive the whole prompt that it was cut from, and by default there are 100,000.
setMergeCacheSize(3000);

const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** Tokens as OpenAI's recent models count them: an estimate for any other. */
export const countO200k = (text: string): number => countTokens(text, AS_PLAIN_TEXT);
