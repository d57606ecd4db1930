import { Presets, SingleBar } from 'cli-progress';

/** A bar on a terminal, and a line now and then in a log. */
export function progress(label: string, total: number): { update(done: number): void; stop(): void } {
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
}
