import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { MemoryBank } from '../../dist/src/memory/memory-bank.js';
import { LocalJobs } from '../../dist/src/store/jobs.js';
import { openFolderStore } from '../../dist/src/store/sqlite.js';
import { Calendar } from '../../dist/src/time.js';

export const addressOf = (person) => ({
  scope: { kind: 'server', id: 's', server: 's' },
  character: 'c',
  player: { person },
});

/** The memory module on a real SQLite file that is removed at exit. */
export async function openMemory(options) {
  const folder = mkdtempSync(join(tmpdir(), 'offbook-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const store = await openFolderStore(folder);
  const log = pino({ level: 'warn' });
  const jobs = new LocalJobs(store, options.now, log);
  const create = () => new MemoryBank({ store, jobs, log, calendar: new Calendar('UTC'), ...options });
  return { memory: create(), jobs, create };
}
