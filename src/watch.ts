import { once } from 'node:events';
import { unwatchFile, watchFile } from 'node:fs';
import { watch } from 'chokidar';
import PQueue from 'p-queue';
import type { Logger } from 'pino';

/** Editors save in several writes, so a change counts once nothing more has happened for this long. */
const SETTLE = 100;
const POLL = 250;

type Stop = () => Promise<void>;
type Watch = (changed: () => void, failed: (error: unknown) => void) => Promise<Stop>;

export const inFolder =
  (folder: string): Watch =>
  async (changed, failed) => {
    const awaitWriteFinish = { stabilityThreshold: SETTLE, pollInterval: SETTLE / 4 };
    const watcher = watch(folder, { depth: 1, ignoreInitial: true, awaitWriteFinish });
    await once(watcher.on('error', failed).on('all', changed), 'ready').catch(async (error) => {
      await watcher.close();
      throw error;
    });
    return () => watcher.close();
  };

/** Polls, for a file that need not exist yet, in a folder whose other files change all the time. */
export const inFile =
  (file: string): Watch =>
  async (changed) => {
    let settling: NodeJS.Timeout | undefined;
    const touched = () => {
      clearTimeout(settling);
      settling = setTimeout(changed, POLL + SETTLE);
    };
    watchFile(file, { interval: POLL }, touched);
    return async () => {
      unwatchFile(file, touched);
      clearTimeout(settling);
    };
  };

/** Runs `load` now, and again after each change. Returns how to stop. */
export async function keepLoaded(onChanges: Watch, load: () => Promise<void>, log: Logger): Promise<Stop> {
  const loads = new PQueue({ concurrency: 1 });
  const report = (err: unknown) => log.error({ err }, 'Could not reload a changed file');
  const unwatch = await onChanges(() => {
    if (loads.size === 0) loads.add(load).catch(report);
  }, report);
  const stop = async () => {
    await unwatch();
    await loads.onIdle();
  };
  await loads.add(load).catch(async (error) => {
    await stop();
    throw error;
  });
  return stop;
}
