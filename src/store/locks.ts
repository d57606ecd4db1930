/** A lock covers one read-modify-write. Never nest two, or hold one across a call to a model or a platform. */
export interface Locks {
  hold<T>(key: string, work: () => Promise<T>): Promise<T>;
}

/** Runs the work for each key in order of arrival. */
export class LocalLocks implements Locks {
  readonly #last = new Map<string, Promise<unknown>>();

  async hold<T>(key: string, work: () => Promise<T>): Promise<T> {
    const mine = (this.#last.get(key) ?? Promise.resolve()).then(work, work);
    this.#last.set(key, mine);
    try {
      return await mine;
    } finally {
      if (this.#last.get(key) === mine) this.#last.delete(key);
    }
  }
}
