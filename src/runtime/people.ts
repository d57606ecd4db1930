import type { Player } from '../memory/records.ts';
import { digest, type Store } from '../store/store.ts';
import type { Id, Person, Place } from './platform.ts';

export interface Role {
  /** Absent when they play as themselves. */
  name?: string;
  description?: string;
  /** Where it was chosen, so that a wipe can tell whether it covers it. */
  place: Place;
}

/** A person's own choices. */
export interface Preferences {
  paused?: boolean;
  /** Servers whose admins have paused them. */
  pausedIn?: Id[];
  /** They have been told that characters remember. */
  told?: boolean;
  /** The trusted server where they last played, whose allowance their DMs draw on. */
  home?: Id;
  /** Who they play as, by place. */
  roles?: Record<Id, Role>;
}

export const isPaused = ({ paused, pausedIn }: Preferences, { server }: { server?: Id }): boolean =>
  paused === true || (server !== undefined && pausedIn?.includes(server) === true);

export const roleIn = ({ roles = {} }: Preferences, { id, parent }: Place): Role | undefined =>
  roles[id] ?? (parent ? roles[parent] : undefined);

export function playerIn(
  preferences: Preferences,
  place: Place,
  person: Person,
  playedAs?: string,
): { player: Player; name: string } {
  const name = playedAs ?? roleIn(preferences, place)?.name;
  return { player: { person: person.id, as: name?.toLowerCase() }, name: name ?? person.name };
}

const keyOf = (person: Id) => `person:${digest(person)}`;

export class People {
  constructor(private readonly store: Store) {}

  async get(person: Id): Promise<Preferences> {
    return (await this.store.get<Preferences>(keyOf(person))) ?? {};
  }

  async change(person: Id, edit: (preferences: Preferences) => Preferences): Promise<void> {
    await this.store.update<Preferences>(keyOf(person), (before = {}) => ({ ...before, ...edit(before) }));
  }

  dropRoles(person: Id, isGone: (place: Place) => boolean): Promise<void> {
    return this.change(person, ({ roles = {} }) => ({
      roles: Object.fromEntries(Object.entries(roles).filter(([, { place }]) => !isGone(place))),
    }));
  }
}
