import { MemoryBank } from '../memory/memory-bank.ts';
import { Problem } from '../problem.ts';
import { Erasure } from '../runtime/erasure.ts';
import { People } from '../runtime/people.ts';
import { type Id, qualify, terminalPerson } from '../runtime/platform.ts';
import { Scenes } from '../runtime/scenes.ts';
import { Usage } from '../runtime/usage.ts';
import { whereIs } from '../store/database.ts';
import { FolderInUse } from '../store/failure.ts';
import { StoredJobs } from '../store/jobs.ts';
import { inspectStore, openStore } from '../store/open.ts';
import { counted } from '../text.ts';
import { Calendar } from '../time.ts';
import { requestErasure } from './erase-requests.ts';
import { createLog } from './log.ts';
import { locationOf, type Settings, sceneLifetime } from './settings.ts';

const REMAINS = `What remains:
- messages on Discord or Slack, the characters' replies among them;
- what other people said about this person, in those people's memories;
- backups made before now, and whatever the model's provider keeps;
- a pause of their memory, if one is set, so that it goes on holding.`;
const POSTGRES_REMAINS =
  'Postgres keeps deleted rows, encrypted, until it vacuums the table and recycles its log.';

function personFrom(typed: string): Id {
  const [, platform = '', id = ''] = /^(\w+):(.+)$/.exec(typed.trim()) ?? [];
  if (/^discord$/i.test(platform) && /^\d+$/.test(id)) return qualify('discord', id);
  if (/^slack$/i.test(platform) && /^[UW][A-Z0-9]+$/i.test(id)) return qualify('slack', id.toUpperCase());
  if (/^terminal$/i.test(platform)) return terminalPerson(id);
  throw new Problem(
    'Give the person as discord:ID, slack:ID or terminal:NAME, with their id and not their name on Discord and Slack.',
  );
}

/** It needs no model and no card. */
async function eraseHere(settings: Settings, person: Id) {
  const store = await openStore(locationOf(settings));
  try {
    const [now, log] = [Date.now, createLog('warn', true)];
    const jobs = new StoredJobs(store, now, log);
    const erasure = new Erasure({
      store,
      jobs,
      now,
      memory: new MemoryBank({ store, jobs, now, log, calendar: new Calendar(settings.OFFBOOK_TIMEZONE) }),
      scenes: new Scenes(store, jobs, now, sceneLifetime(settings)),
      people: new People(store),
      usage: new Usage(store, now),
    });
    return await erasure.erase(person);
  } finally {
    await store.close();
  }
}

export async function erase(settings: Settings, typed: string): Promise<void> {
  const person = personFrom(typed);
  const location = locationOf(settings);
  if (!(await inspectStore(location)))
    throw new Problem(`There is no data ${whereIs(location)}, so nothing was erased.`);
  const found = await eraseHere(settings, person).catch((error) => {
    if (error instanceof FolderInUse) return requestErasure(location.folder, person);
    throw error;
  });
  if (!found)
    throw new Problem(
      'The running bot has not done it yet. The request stands, and is carried out by its next start at the latest.',
    );
  const outcome =
    found.banks + found.scenes > 0
      ? `Erased ${person} from ${counted(found.banks, 'memory bank')} and ${counted(found.scenes, 'scene')}, with their roles and counts.`
      : `No memory or scene held ${person}. If you expected some, check the id.`;
  console.log([outcome, REMAINS, ...(location.url ? [POSTGRES_REMAINS] : [])].join('\n'));
}
