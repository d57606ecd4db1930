import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';

const RETRY_MS = 250;
/** How long a killed process goes on holding its lock. */
const STALE_MS = 20_000;

/**
 * Runs `work` while no other process works on `path`. Its signal aborts if the lock is lost,
 * as it can be when a laptop sleeps.
 */
export async function withFileLock<T>(
  path: string,
  onWait: () => void,
  work: (held: AbortSignal) => Promise<T>,
): Promise<T> {
  const held = new AbortController();
  const tryLock = () =>
    lockfile
      .lock(path, { realpath: false, stale: STALE_MS, onCompromised: (error) => held.abort(error) })
      .catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ELOCKED') throw error;
      });

  let release = await tryLock();
  if (!release) onWait();
  while (!release) {
    await sleep(RETRY_MS);
    release = await tryLock();
  }
  try {
    return await work(held.signal);
  } finally {
    if (!held.signal.aborted) await release();
  }
}
