import type { Bank, Entry } from '../../src/memory/bank.ts';
import { bankId } from '../../src/memory/records.ts';
import { Problem } from '../../src/problem.ts';
import type { Context } from '../../src/runtime/define.ts';
import type { Id } from '../../src/runtime/platform.ts';
import { type Access, accessFor, mayRead } from '../../src/runtime/scopes.ts';

export const userOption = { name: 'user', description: 'Admins only: someone else', type: 'person' } as const;
export const characterOption = {
  name: 'character',
  description: 'Only this character',
  type: 'character',
} as const;

/** Whose memories a command is about. */
export interface Subject {
  person: Id;
  isCaller: boolean;
  /** "you" or "them" */
  pronoun: string;
  character?: string;
  /** The options that make a button mean the same. */
  typed: string;
}

/** The caller, unless an admin names someone else. */
export function subjectOf(
  { caller, company }: Context,
  { user, character }: { user?: Id; character?: string },
): Subject {
  const isCaller = user === undefined || user === caller.person.id;
  if (!isCaller && !caller.admin)
    throw new Problem('Only an admin can see or change someone else’s memories.');
  if (!isCaller && caller.place.audience.kind === 'direct')
    throw new Problem('Run this in one of the server’s channels.');
  // Banks outlive their cards, so an id with no card still counts.
  const id = character && (company.find(character)?.id ?? character.toLowerCase());
  return {
    person: user ?? caller.person.id,
    isCaller,
    pronoun: isCaller ? 'you' : 'them',
    character: id,
    typed: `${user ? ` user:${user}` : ''}${id ? ` character:${id}` : ''}`,
  };
}

export async function accessHere({ caller, casting }: Context, { person }: Subject): Promise<Access> {
  const { memory } = await casting.of(caller.place);
  if (memory === 'off') throw new Problem('Memory is off here. Run this in another channel or in a DM.');
  return accessFor(caller.place, person, memory);
}

/** The subject's banks that may be read where the command was run. */
export async function readableBanks(context: Context, subject: Subject): Promise<Bank[]> {
  const access = await accessHere(context, subject);
  const addresses = (await context.memory.headsOf(subject.person))
    .map(({ address }) => address)
    .filter(
      ({ scope, character }) => mayRead(access, scope) && (subject.character ?? character) === character,
    );
  if (addresses.length === 0 && subject.character) context.company.require(subject.character);
  return context.memory.open(addresses.map(bankId));
}

/** What people call a memory by. It never comes to mean another one, even after a wipe. */
export const handleOf = ({ head }: Bank, id: number): string => `${head.epoch.slice(0, 5)}-${id}`;

export const isHandle = (text: string): boolean => /^`?[0-9a-f]{5}-\d+`?$/i.test(text);

export function findByHandle(banks: Bank[], typed: string): { bank: Bank; entry: Entry } {
  const handle = typed.replaceAll('`', '').toLowerCase();
  const id = Number(handle.split('-')[1]);
  const bank = banks.find((bank) => handleOf(bank, id) === handle && bank.entries.has(id));
  const entry = bank?.entries.get(id);
  if (bank && entry) return { bank, entry };
  throw new Problem('No memory that can be read here has that id. /memory show lists the ids.');
}
