import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HOUR } from '../../src/time.ts';
import { textOf } from '../fakes/model.ts';
import {
  abroad,
  ada,
  alice,
  backroom,
  bob,
  dm,
  general,
  lounge,
  openTheatre,
  threadOf,
} from '../support/theatre.ts';

const PEOPLE = [alice, bob, ada];
const shared = {
  ...general,
  id: 'discord:shared',
  audience: { kind: 'outsiders', circle: 'discord:shared' },
};
const story = { ...general, id: 'discord:story' };

/** The table in docs/memory.md, written out again: where each place's words go, and whose it hears. */
const placesFor = (person) => [
  { place: general, writes: 'server', reads: ['server'] },
  { place: lounge, writes: 'server', reads: ['server'] },
  { place: backroom, writes: 'back', reads: ['back', 'server'] },
  { place: threadOf(backroom), writes: 'back', reads: ['back', 'server'] },
  { place: shared, writes: 'shared', reads: ['shared'] },
  { place: story, writes: 'story', reads: ['story'] },
  { place: abroad, writes: 'abroad', reads: ['abroad'] },
  { place: dm(person), writes: person.id, reads: [person.id], readsOwn: ['server', 'abroad'] },
];

const step = fc.record({
  action: fc.constantFrom(
    'tell',
    'tell',
    'tell',
    'ask',
    'ask',
    'edit',
    'delete',
    'wipe',
    'reset',
    'retry',
    'rest',
    'show',
    'search',
    'why',
    'export',
  ),
  who: fc.nat(2),
  whom: fc.nat(2),
  where: fc.nat(7),
  character: fc.constantFrom('Wren', 'Orrin'),
  which: fc.nat(),
});

it('never lets a secret out of its scope, nor an erased one come back', async () => {
  const { say, run, settle, pass, runtime, model } = await openTheatre({
    OFFBOOK_LIMIT_PERSON: 'off',
    OFFBOOK_LIMIT_STRANGERS: 'off',
    OFFBOOK_EMBEDDINGS: 'first',
  });
  for (const person of PEOPLE) {
    for (const { place } of placesFor(person)) {
      for (const id of ['wren', 'orrin'])
        await run(
          place.server ? ada : person,
          place,
          `character cast ${id} ${place === story ? 'here' : ''}`,
        );
    }
  }
  const secretsIn = (text) => [...new Set(text.match(/zq\d+x/g))];
  // Upkeep copies every secret that it is shown into every kind of note.
  model.answerUpkeep = (body) => {
    const all = `The password is ${secretsIn(textOf(body)).join(' ')}`;
    return JSON.stringify({ facts: [all], summary: all, story: all, portrait: all });
  };
  const secrets = new Map();
  let heard = 0;

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 60 }), async (steps) => {
      for (const { action, who, whom, where, character, which } of steps) {
        const [person, other] = [PEOPLE[who], PEOPLE[whom]];
        const { place, writes, reads, readsOwn = [] } = placesFor(person)[where];
        const live = [...secrets.values()].filter(({ erased }) => !erased);
        const told = live.filter(({ isReply }) => !isReply);
        const target = told[which % told.length];
        const plant = (secret) => {
          const word = `zq${secrets.size}x`;
          secrets.set(word, { ...secret, erased: false });
          return [word, `${character}, the password is ${word}`];
        };
        const before = [model.requests.length, model.upkeep.length];
        let answer = '';

        if (action === 'tell') {
          const [word, text] = plant({ scope: writes, person, place });
          // The reply holds a secret of the character's own.
          const [echo] = plant({ scope: writes, person, place, isReply: true });
          model.next(`And my password is ${echo}.`);
          const id = await say(person, place, text);
          for (const planted of [word, echo]) secrets.get(planted).id = id;
        } else if (action === 'ask') {
          await say(person, place, `${character}, what password did ${other.name} give?`);
        } else if (action === 'edit' && target) {
          await runtime().edited([target.place.id], target.id, plant(target)[1]);
          target.erased = true;
        } else if (action === 'delete' && target) {
          await runtime().deleted([target.place.id], [target.id]);
          for (const secret of live) secret.erased ||= secret.id === target.id;
        } else if (action === 'wipe') {
          await run(person, place, 'memory wipe confirm');
          for (const secret of live)
            secret.erased ||= secret.person === person && secret.place.server === place.server;
        } else if (action === 'reset' || action === 'retry') {
          await run(place.server ? ada : person, place, `scene ${action}`);
        } else if (action === 'rest') {
          await pass(4 * HOUR);
        } else if (['show', 'search', 'why', 'export'].includes(action)) {
          answer = JSON.stringify(
            await run(
              person,
              place,
              `memory ${action} ${action === 'search' ? 'password' : ''} user:${other.id}`,
            ),
          );
          for (const word of secretsIn(answer))
            expect([person === other || person === ada, secrets.get(word).person]).toEqual([true, other]);
        }
        await settle();

        for (const word of secretsIn([answer, ...model.requests.slice(before[0]).map(textOf)].join())) {
          const { scope, person: teller, erased } = secrets.get(word);
          const mayBeHeard = reads.includes(scope) || (teller === person && readsOwn.includes(scope));
          expect({ word, mayBeHeard, erased }).toEqual({ word, mayBeHeard: true, erased: false });
          heard += 1;
        }
        for (const request of model.upkeep.slice(before[1])) {
          const shown = secretsIn(textOf(request)).map((word) => secrets.get(word));
          expect(shown.filter(({ erased }) => erased)).toEqual([]);
          expect(new Set(shown.map(({ scope, person }) => scope + person.id)).size).toBeLessThanOrEqual(1);
        }
      }
    }),
    { numRuns: 10, endOnFailure: true },
  );
  expect(heard).toBeGreaterThan(200);
  expect(model.upkeep.length).toBeGreaterThan(5);
}, 120_000);
