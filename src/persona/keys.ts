import { z } from 'zod';
import { listOf, text } from './fields.ts';

const MAX_KEY_LENGTH = 500;

/** The regular expression that a key written `/pattern/flags` stands for. Throws if that is not valid. */
export function patternOf(key: string): RegExp | undefined {
  const [, source, flags = ''] = /^\/(.+)\/([gimsuy]*)$/s.exec(key) ?? [];
  return source === undefined ? undefined : new RegExp(source, flags.replace(/[gy]/g, ''));
}

/** A word, a phrase or a `/pattern/`. */
export const key = text.max(MAX_KEY_LENGTH).refine((value) => {
  try {
    patternOf(value);
    return true;
  } catch {
    return false;
  }
}, 'is not a valid regular expression');

/** Between keys, but not within a number. */
const COMMA = /[，、]|,(?!\d{3})/;

const splitAtCommas = (typed: unknown) =>
  typeof typed === 'string' && !typed.trim().startsWith('/')
    ? typed.split(COMMA).filter((part) => part.trim())
    : [typed];

/** People write keys with commas between, as other programs have them. */
export const keys = z
  .preprocess((typed) => [typed].flat().flatMap(splitAtCommas), listOf(key, 200))
  .default([]);
