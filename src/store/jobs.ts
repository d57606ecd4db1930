import type { Logger } from 'pino';
import { Lanes } from '../lanes.ts';
import { type Clock, HOUR, MINUTE } from '../time.ts';
import { digest, type Store } from './store.ts';

/** Returns when to run again, or nothing when done. It may run twice, and is retried if it throws. */
export type JobHandler = (subject: string) => Promise<number | undefined>;

/** Work that runs later and survives a restart. A subject holds ids, never text. */
export interface Jobs {
  handle(kind: string, handler: JobHandler): void;
  /** A kind has one job for each subject, and the earlier time wins. */
  schedule(kind: string, subject: string, at: number): Promise<void>;
  /** Runs a job here and now. If that is cut short, it is finished later. */
  run(kind: string, subject: string): Promise<void>;
}

interface Job {
  kind: string;
  subject: string;
  at: number;
}

/** Jobs are spread over a record for each value of a hexadecimal digit pair, to keep each write small. */
const BUCKETS = Array.from({ length: 256 }, (_, index) => `jobs:${index.toString(16).padStart(2, '0')}`);

/** Jobs for a store that one process owns. Each kind runs one job at a time, and no kind waits for another. */
export class LocalJobs implements Jobs {
  readonly #handlers = new Map<string, JobHandler>();
  readonly #waiting = new Map<string, Job>();
  readonly #running = new Map<string, Promise<void>>();
  readonly #failures = new Map<string, number>();
  readonly #lanes = new Lanes();
  #state: 'new' | 'started' | 'stopped' = 'new';
  #alarm: { at: number; timer: NodeJS.Timeout } | undefined;

  constructor(
    private readonly store: Store,
    private readonly now: Clock,
    private readonly log: Logger,
  ) {}

  handle(kind: string, handler: JobHandler): void {
    this.#handlers.set(kind, handler);
  }

  async schedule(kind: string, subject: string, at: number): Promise<void> {
    const id = digest(kind, subject);
    if ((this.#waiting.get(id)?.at ?? Infinity) <= at) return;
    this.#waiting.set(id, { kind, subject, at });
    await this.#save(id);
    this.#wakeAt(at);
  }

  async run(kind: string, subject: string): Promise<void> {
    const id = digest(kind, subject);
    await this.#save(id, { kind, subject, at: this.now() });
    try {
      await this.#handlers.get(kind)?.(subject);
    } catch (error) {
      // As stored it is still due, so a restart does not wait.
      this.#waiting.set(id, { kind, subject, at: this.now() + MINUTE });
      this.#wakeAt(this.now() + MINUTE);
      throw error;
    }
    await this.#save(id);
  }

  /** Picks up what an earlier process left. Call it before anything is scheduled. */
  async load(): Promise<void> {
    for (const bucket of await this.store.getMany<Record<string, Job>>(BUCKETS)) {
      for (const [id, job] of Object.entries(bucket ?? {})) this.#waiting.set(id, job);
    }
  }

  start(): void {
    this.#state = 'started';
    this.#wakeAt(this.now());
  }

  /** Runs jobs, or those of one kind, until none is due or running. */
  async drain(kind?: string): Promise<void> {
    do {
      await Promise.all(this.#running.values());
      this.#launchDue(kind);
    } while (this.#running.size > 0);
  }

  /** Waits for the jobs under way. The rest run after the next start. */
  async stop(): Promise<void> {
    this.#state = 'stopped';
    clearTimeout(this.#alarm?.timer);
    await Promise.all(this.#running.values());
  }

  #launchDue(kind?: string): void {
    if (this.#state === 'stopped') return;
    for (const [id, job] of this.#waiting) {
      if (this.#running.has(id) || (kind && job.kind !== kind)) continue;
      if (job.at > this.now()) {
        this.#wakeAt(job.at);
        continue;
      }
      const run = this.#lanes
        .run(job.kind, () => this.#run(id, job))
        .catch((err) => this.log.error({ err, job: job.kind }, 'Could not record how a job ended'))
        .finally(() => {
          this.#running.delete(id);
          this.#wakeAt(this.#waiting.get(id)?.at ?? Infinity);
        });
      this.#running.set(id, run);
    }
  }

  /** The stored job stays until its handler is done, so a crash runs it again. */
  async #run(id: string, { kind, subject }: Job): Promise<void> {
    if (this.#state === 'stopped') return;
    this.#waiting.delete(id);
    let again: number | undefined;
    try {
      again = await this.#handlers.get(kind)?.(subject);
      this.#failures.delete(id);
    } catch (err) {
      const failures = this.#failures.get(id) ?? 0;
      this.#failures.set(id, failures + 1);
      again = this.now() + Math.min(MINUTE * 2 ** failures, 6 * HOUR);
      this.log.warn({ err, job: kind }, 'A background job failed and will run again');
    }
    await (again === undefined ? this.#save(id) : this.schedule(kind, subject, again));
  }

  async #save(id: string, underWay?: Job): Promise<void> {
    await this.store.update<Record<string, Job>>(`jobs:${id.slice(0, 2)}`, ({ [id]: _, ...others } = {}) => {
      const job = underWay ?? this.#waiting.get(id);
      const jobs = job ? { ...others, [id]: job } : others;
      return Object.keys(jobs).length > 0 ? jobs : undefined;
    });
  }

  #wakeAt(at: number): void {
    if (this.#state !== 'started' || at >= (this.#alarm?.at ?? Infinity)) return;
    clearTimeout(this.#alarm?.timer);
    const ring = () => {
      this.#alarm = undefined;
      this.#launchDue();
    };
    this.#alarm = { at, timer: setTimeout(ring, Math.min(Math.max(at - this.now(), 0), HOUR)).unref() };
  }
}
