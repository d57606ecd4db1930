import { commands } from '../../commands/index.ts';
import { Departures } from '../runtime/departures.ts';
import { ERASE, Erasure } from '../runtime/erasure.ts';
import type { Platform } from '../runtime/platform.ts';
import { Runtime } from '../runtime/runtime.ts';
import type { Services } from '../runtime/services.ts';
import type { LocalJobs } from '../store/jobs.ts';
import { type BotOptions, type Closer, openServices } from './services.ts';
import type { Settings } from './settings.ts';

export interface Bot {
  services: Services & { jobs: LocalJobs };
  /** Connects a platform, and answers what the last run left unanswered there. */
  connect(platform: Platform): Promise<Runtime>;
  /** Finishes the turns under way, then closes everything. */
  stop(): Promise<void>;
}

export async function openBot(settings: Settings, options: BotOptions): Promise<Bot> {
  const closers: Closer[] = [];
  const stop = async () => {
    for (const close of closers.splice(0).reverse()) await close();
  };
  try {
    const services = await openServices(settings, options, closers);
    const erasers = { erasure: new Erasure(services), departures: new Departures(services) };
    // An erasure that a crash cut short is finished before anyone is heard.
    await services.jobs.drain(ERASE);
    services.jobs.start();

    const connect = async (platform: Platform) => {
      const runtime = new Runtime({ ...services, ...erasers }, commands, platform);
      await runtime.turns.settleLastRun();
      await platform.start(runtime);
      closers.push(async () => {
        await runtime.turns.finish();
        await platform.stop();
      });
      await runtime.turns.resume();
      return runtime;
    };
    return { services, connect, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
