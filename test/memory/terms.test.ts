import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { termsOf } from '../../src/memory/terms.ts';

it('keeps no hold on the texts that it has read', () => {
  setFlagsFromString('--expose-gc');
  const liveBytes = () => {
    runInNewContext('gc()');
    return process.memoryUsage().heapUsed;
  };
  const before = liveBytes();
  for (let index = 0; index < 200; index++) termsOf(`schizoaffective${index}${' '.repeat(100_000)}`);
  expect(liveBytes() - before).toBeLessThan(5_000_000);
});
