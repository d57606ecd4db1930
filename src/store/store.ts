import { createHash, randomBytes } from 'node:crypto';
import { Keyv, type KeyvStorageAdapter } from 'keyv';
import { Problem } from '../problem.ts';
import { type Cipher, createCipher } from './cipher.ts';
import type { Locks } from './locks.ts';

const FORMAT = 1;
const HEADER = 'header';
/** Keyv's SQLite adapter writes up to this many entries in one statement. */
const ATOMIC_ENTRIES = 249;

/** Kept unencrypted, so that any version can tell what it is looking at. */
interface Header {
  format: number;
  salt: string;
  keyCheck: string;
}

export interface Entry {
  key: string;
  value: unknown;
}

/** What differs between databases. */
export interface Backend {
  adapter: KeyvStorageAdapter;
  locks: Locks;
  /** Removes what was deleted from the database's own files. */
  scrub(): Promise<void>;
}

/** Keys are not encrypted and must be short, so names and ids enter them only as a digest. */
export const digest = (...parts: string[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);

/** Encrypted JSON by key. Unlike bare Keyv, every failure throws. */
export class Store {
  readonly locks: Locks;
  readonly scrub: () => Promise<void>;
  readonly #keyv: Keyv;

  /** `secret` is told whether the store is new, the only time that it may make up a key. */
  static async open(backend: Backend, secret: (isNew: boolean) => Promise<string>): Promise<Store> {
    const stored = await backend.adapter.get(HEADER);
    if (stored === undefined) {
      const salt = randomBytes(16).toString('base64');
      const cipher = createCipher(await secret(true), salt);
      const header: Header = { format: FORMAT, salt, keyCheck: cipher.encrypt(HEADER) };
      if (!(await backend.adapter.set(HEADER, JSON.stringify(header)))) throw writeFailed();
      return new Store(backend, cipher);
    }
    const header: Header = JSON.parse(String(stored));
    if (header.format > FORMAT) {
      throw new Problem(
        `This data was written by a newer Offbook (format ${header.format}). Upgrade to open it.`,
      );
    }
    const cipher = createCipher(await secret(false), header.salt);
    try {
      cipher.decrypt(header.keyCheck);
    } catch {
      throw new Problem(
        'The data was encrypted with another key. Set OFFBOOK_KEY to the key it was made with: if you never set one, that is in offbook.key in the data folder.',
      );
    }
    return new Store(backend, cipher);
  }

  private constructor({ adapter, locks, scrub }: Backend, encryption: Cipher) {
    // With an error listener Keyv would report a failed read as a missing value, so it gets none.
    this.#keyv = new Keyv({ store: adapter, encryption, serialization: JSON });
    this.locks = locks;
    this.scrub = scrub;
  }

  get<T>(key: string): Promise<T | undefined> {
    return this.#keyv.get<T>(key);
  }

  getMany<T>(keys: string[]): Promise<(T | undefined)[]> {
    return this.#keyv.getMany<T>(keys);
  }

  /** Writes all of the entries or none. */
  async commit(entries: Entry[]): Promise<void> {
    if (entries.length > ATOMIC_ENTRIES) throw new RangeError(`${entries.length} entries cannot be atomic`);
    if ((await this.#keyv.setMany(entries)).includes(false)) throw writeFailed();
  }

  async delete(keys: string[]): Promise<void> {
    await this.#keyv.deleteMany(keys);
  }

  /** Changes a record under its lock. Return the value given to write nothing, or `undefined` to delete it. */
  update<T>(key: string, change: (value: T | undefined) => T | undefined): Promise<T | undefined> {
    return this.locks.hold(key, async () => {
      const before = await this.get<T>(key);
      const value = change(before);
      if (value !== before) await (value === undefined ? this.delete([key]) : this.commit([{ key, value }]));
      return value;
    });
  }

  close(): Promise<void> {
    return this.#keyv.disconnect();
  }
}

const writeFailed = () => new Problem('The database refused a write. Is its disk full?');
