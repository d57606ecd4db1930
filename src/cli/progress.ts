import { Presets, SingleBar } from 'cli-progress';
import type { Progress } from '../progress.ts';

/** A bar on a terminal, and a line now and then in a log. */
export const progress: Progress = (label, total) => {
  const bar = new SingleBar(
    {
      format: '{label} {bar} {percentage}%, {eta_formatted} left',
      barsize: 24,
      etaBuffer: 200,
      noTTYOutput: true,
      notTTYSchedule: 10_000,
      linewrap: true,
    },
    Presets.shades_classic,
  );
  bar.start(total, 0, { label });
  return { update: (done) => bar.update(done > total * 0.99 ? total : done), stop: () => bar.stop() };
};
