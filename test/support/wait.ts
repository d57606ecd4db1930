import { expect, vi } from 'vitest';

/** Waits until `check` gives something truthy. */
export const until = (check) =>
  vi.waitFor(
    async () => {
      const value = await check();
      expect(value, String(check)).toBeTruthy();
      return value;
    },
    { timeout: 15_000, interval: 10 },
  );
