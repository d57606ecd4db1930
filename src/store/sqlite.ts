import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import KeyvSqlite, { type SqliteDriver } from '@keyv/sqlite';
import Database from 'libsql';
import { LRUCache } from 'lru-cache';
import { messageOf, Problem } from '../problem.ts';
import { localLocks } from './locks.ts';
import { Store } from './store.ts';

const SCRUB_AGAIN = 2000;
/** Waiting for a lock holds the whole process, and no other one writes here, so the wait is short. */
const PRAGMAS = `PRAGMA busy_timeout = 100; PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL; PRAGMA secure_delete = ON`;

/** Opens the store in a folder, which one process owns at a time. Without a key, it keeps one there. */
export async function openFolderStore(folder: string, key?: string): Promise<Store> {
  const file = join(folder, 'offbook.sqlite');
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    // SQLite would make it readable by everyone.
    if (!existsSync(file)) await writeFile(file, '', { mode: 0o600, flag: 'a' });
  } catch (error) {
    throw new Problem(`Cannot keep data in ${folder}: ${messageOf(error)}. Check OFFBOOK_DATA_DIR.`);
  }
  return open(file, async (isNew) => key ?? keyFromFile(join(folder, 'offbook.key'), isNew), own(folder));
}

/** A store that is gone when it closes. */
export const openThrowawayStore = (): Promise<Store> => open(':memory:', async () => newKey());

async function open(file: string, secret: (isNew: boolean) => Promise<string>, release = () => {}) {
  const adapter = new KeyvSqlite({ uri: `sqlite://${file}`, driver: libsqlDriver(release) });
  // A reader in another program, such as a backup, keeps the log from being emptied for as long as it reads.
  const scrub = async () => {
    const [{ busy }] = (await adapter.query('PRAGMA wal_checkpoint(TRUNCATE)')) as [{ busy: number }];
    if (busy) retry ??= setInterval(() => scrub().catch(stopRetrying), SCRUB_AGAIN).unref();
    else stopRetrying();
  };
  let retry: NodeJS.Timeout | undefined;
  const stopRetrying = () => {
    clearInterval(retry);
    retry = undefined;
  };
  try {
    await scrub();
    return await Store.open({ adapter, locks: localLocks(), scrub }, secret);
  } catch (error) {
    await adapter.disconnect().catch(release);
    throw error instanceof Problem ? error : new Problem(`Cannot open ${file}: ${messageOf(error)}.`);
  }
}

/** Keyv's own SQLite drivers need Node 22. */
const libsqlDriver = (release: () => void): SqliteDriver => ({
  name: 'custom',
  async connect({ filename }) {
    const database = new Database(filename);
    database.exec(PRAGMAS);
    const statements = new LRUCache<string, Database.Statement>({
      max: 100,
      memoMethod: (sql) => database.prepare(sql),
    });
    return {
      query: async (sql, ...parameters) => statements.memo(sql).all(parameters),
      async close() {
        database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
        database.close();
        release();
      },
    };
  },
});

/** The system releases SQLite's file lock when a process dies, so this one is never stale. */
function own(folder: string): () => void {
  const lock = new Database(join(folder, 'offbook.lock'));
  try {
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  } catch {
    lock.close();
    throw new Problem(`Another Offbook is using ${folder}. Stop it, or talk beside it with "chat --fresh".`);
  }
  return () => void lock.close();
}

const newKey = () => randomBytes(32).toString('base64url');

async function keyFromFile(file: string, isNew: boolean): Promise<string> {
  if (!existsSync(file)) {
    if (!isNew)
      throw new Problem(`The data is encrypted and its key is missing. Set OFFBOOK_KEY or restore ${file}.`);
    await writeFile(file, `${newKey()}\n`, { mode: 0o600, flush: true });
  }
  return (await readFile(file, 'utf8')).trim();
}
