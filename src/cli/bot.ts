import { basename, join } from 'node:path';
import type { Logger } from 'pino';
import { commands } from '../../commands/index.ts';
import { MemoryBank } from '../memory/memory-bank.ts';
import { SharedModel } from '../model/shared-model.ts';
import { Company } from '../persona/company.ts';
import { messageOf, Problem } from '../problem.ts';
import { budgetFor } from '../prompt/budget.ts';
import { Casting } from '../runtime/casting.ts';
import { ERASE, Erasure } from '../runtime/erasure.ts';
import { isPaused, People } from '../runtime/people.ts';
import type { Platform } from '../runtime/platform.ts';
import { Runtime } from '../runtime/runtime.ts';
import { Scenes } from '../runtime/scenes.ts';
import type { Services } from '../runtime/services.ts';
import { LocalJobs } from '../store/jobs.ts';
import { openFolderStore, openThrowawayStore } from '../store/sqlite.ts';
import { Calendar, type Clock, DAY } from '../time.ts';
import { keepLoaded } from '../watch.ts';
import { openChatModel, openEmbedder } from './models.ts';
import type { Settings } from './settings.ts';

const BUNDLED_DEFAULT = 'wren';
const CHANNELS_FILE = 'channels.yaml';
const SCENE_DAYS = 30;

export interface BotOptions {
  log: Logger;
  now?: Clock;
  /** Keep nothing, and leave the data folder alone. */
  fresh?: boolean;
  onPrompt?: Services['onPrompt'];
}

export interface Bot {
  services: Services & { jobs: LocalJobs };
  /** Connects a platform, and answers what the last run left unanswered there. */
  connect(platform: Platform): Promise<Runtime>;
  /** Finishes the turns under way, then closes everything. */
  stop(): Promise<void>;
}

type Closer = () => Promise<unknown>;

export async function openBot(settings: Settings, options: BotOptions): Promise<Bot> {
  const closers: Closer[] = [];
  const stop = async () => {
    for (const close of closers.splice(0).reverse()) await close();
  };
  try {
    const services = await openServices(settings, options, closers);
    const erasure = new Erasure(services);
    // An erasure that a crash cut short is finished before anyone is heard.
    await services.jobs.drain(ERASE);
    services.jobs.start();

    const connect = async (platform: Platform) => {
      const runtime = new Runtime(services, erasure, commands, platform);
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

/** What fails quickly is opened first, so that a mistake never costs a model's download. */
async function openServices(
  settings: Settings,
  options: BotOptions,
  closers: Closer[],
): Promise<Bot['services']> {
  const { log, now = Date.now, fresh, onPrompt } = options;
  const store = await (fresh
    ? openThrowawayStore()
    : openFolderStore(settings.OFFBOOK_DATA_DIR, settings.OFFBOOK_KEY));
  closers.push(() => store.close());

  const company = new Company(settings.OFFBOOK_PERSONAS_DIR, log);
  closers.push(
    await keepLoaded(
      settings.OFFBOOK_PERSONAS_DIR,
      () => true,
      () => company.reload(),
      log,
    ),
  );
  const defaultCharacter = chooseDefault(company, settings);

  const casting = new Casting(store);
  const loadChannels = async () => {
    const file = join(settings.OFFBOOK_DATA_DIR, CHANNELS_FILE);
    for (const id of new Set(await casting.load(file)))
      if (!company.get(id)) log.warn(`${file}: no card has the id "${id}"`);
  };
  if (!fresh)
    closers.push(
      await keepLoaded(
        settings.OFFBOOK_DATA_DIR,
        (file) => basename(file) === CHANNELS_FILE,
        loadChannels,
        log,
      ),
    );

  const model = new SharedModel(await openChatModel(settings), now);
  closers.push(() => model.model.close());
  await company.vetWith((card) => budgetFor(card, model.model));
  const embedder = await openEmbedder(settings).catch((error) => {
    if (settings.OFFBOOK_EMBEDDINGS !== 'local') throw error;
    log.warn(`${messageOf(error)} Until then, recall goes by keywords alone.`);
    return undefined;
  });
  closers.push(async () => embedder?.close());

  const jobs = new LocalJobs(store, now, log);
  await jobs.load();
  closers.push(() => {
    model.endUpkeep();
    return jobs.stop();
  });
  const calendar = new Calendar(settings.OFFBOOK_TIMEZONE);
  const retentionDays = settings.OFFBOOK_RETENTION_DAYS;
  const people = new People(store);
  const memory = new MemoryBank({
    store,
    jobs,
    now,
    calendar,
    log,
    embedder,
    model,
    retentionDays,
    isPaused: async ({ player, scope }) => isPaused(await people.get(player.person), scope),
  });
  await memory.start();
  const scenes = new Scenes(store, jobs, now, Math.min(SCENE_DAYS, retentionDays ?? Infinity) * DAY);
  return {
    store,
    jobs,
    now,
    calendar,
    log,
    model,
    company,
    memory,
    casting,
    scenes,
    people,
    defaultCharacter,
    onPrompt,
  };
}

function chooseDefault(company: Company, settings: Settings): string {
  const wanted = settings.OFFBOOK_DEFAULT_PERSONA;
  const card = wanted ? company.find(wanted) : (company.get(BUNDLED_DEFAULT) ?? company.all[0]);
  if (card) return card.id;
  if (company.all.length === 0)
    throw new Problem(`${settings.OFFBOOK_PERSONAS_DIR} holds no card that loads.`);
  throw new Problem(
    `There is no character "${wanted}". Choose from: ${company.all.map(({ id }) => id).join(', ')}.`,
  );
}
