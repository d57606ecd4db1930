import { expect, it } from 'vitest';
import { BankCache } from '../../src/memory/bank-cache.ts';

const bankOf = (id: string, megabytes: number): any => ({ id, bytes: megabytes * 2 ** 20 });

function keepMany(cache: BankCache, count: number, megabytes: number) {
  const banks = Array.from({ length: count }, (_, index) => bankOf(`${megabytes} ${index}`, megabytes));
  for (const bank of banks) cache.keep(bank);
  return banks;
}

it('keeps a large bank while a crowd of small ones passes', () => {
  const cache = new BankCache(64);
  const [large] = keepMany(cache, 1, 20);
  const crowd = keepMany(cache, 1000, 0.25);
  expect(cache.get(large.id)).toBe(large);
  expect(crowd.filter(({ id }) => cache.get(id))).toEqual(crowd.slice(-32));
});

it('holds no more than its limit', () => {
  const cache = new BankCache(64);
  const banks = [...keepMany(cache, 100, 0.25), ...keepMany(cache, 100, 4)];
  const kept = banks.filter(({ id }) => cache.get(id));
  expect(kept.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(64 * 2 ** 20);
});

it('keeps the eight banks of a group’s turn, however large', () => {
  const cache = new BankCache(1);
  const banks = keepMany(cache, 10, 200);
  expect(banks.filter(({ id }) => cache.get(id))).toEqual(banks.slice(-8));
});

it('leaves no old copy of a bank that has grown or been dropped', () => {
  const cache = new BankCache(64);
  const grown = bankOf('a', 2);
  cache.keep(bankOf('a', 0.25));
  cache.keep(grown);
  expect(cache.get('a')).toBe(grown);
  cache.drop('a');
  expect(cache.get('a')).toBeUndefined();
});
