import { Lanes } from '../lanes.ts';

/** A lock covers one read-modify-write. Never nest two, or hold one across a call to a model or a platform. */
export interface Locks {
  hold<T>(key: string, work: () => Promise<T>): Promise<T>;
}

/** Locks for a store that one process owns. */
export function localLocks(): Locks {
  const lanes = new Lanes();
  return { hold: (key, work) => lanes.run(key, work) };
}
