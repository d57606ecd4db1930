import { once } from 'node:events';
import { type ChokidarOptions, watch } from 'chokidar';
import PQueue from 'p-queue';
import type { Logger } from 'pino';

/** Runs `load` now, and again whenever a file in the folder changes. Returns how to stop. */
export async function keepLoaded(
  folder: string,
  load: () => Promise<void>,
  log: Logger,
  options?: ChokidarOptions,
): Promise<() => Promise<void>> {
  const loads = new PQueue({ concurrency: 1 });
  const report = (err: unknown) => log.error({ err }, `Could not reload ${folder}`);
  const watcher = watch(folder, {
    depth: 1,
    ignoreInitial: true,
    // Editors save in several writes.
    awaitWriteFinish: { stabilityThreshold: 100, pollInterval: 25 },
    ...options,
  });
  watcher.on('error', report).on('all', () => {
    if (loads.size === 0) loads.add(load).catch(report);
  });
  const stop = async () => {
    await watcher.close();
    await loads.onIdle();
  };
  try {
    await once(watcher, 'ready');
    await loads.add(load);
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}
