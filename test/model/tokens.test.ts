import fc from 'fast-check';
import { countTokens, decode } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, it } from 'vitest';
import { countO200k } from '../../src/model/tokens.ts';

it('counts as the library’s own o200k does', () => {
  const token = fc.nat(199_997).map((rank) => decode([rank]));
  const oddity = fc.constantFrom('\ufeff', '\ufeffusing', '\ufffd', '\ud800', '<|endoftext|>');
  const text = fc
    .array(fc.oneof(token, oddity, fc.string({ unit: 'binary' })))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (text) => {
      expect(countO200k(text)).toBe(countTokens(text, { disallowedSpecial: new Set() }));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
