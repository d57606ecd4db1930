import { type Card, fillMacros } from '../persona/card.ts';
import { playerIn } from './people.ts';
import type { Person, Place, Platform } from './platform.ts';
import type { Services } from './services.ts';

/** Has a character say one of its greetings, if it has any. This calls no model. */
export async function greet(
  services: Services,
  platform: Platform,
  place: Place,
  card: Card,
  person: Person,
): Promise<void> {
  const { casting, scenes, people, now } = services;
  const greeting = card.greetings[now() % card.greetings.length];
  if (!greeting) return;
  const text = fillMacros(greeting, card, playerIn(await people.get(person.id), place, person).name);
  const draft = platform.draft(place, card);
  const messages = await draft.post(text).catch(async (error) => {
    await draft.discard();
    throw error;
  });
  const spoken = { messages, at: now(), name: card.name, text, heardBy: [card.id] };
  const reply = { kind: 'reply' as const, character: card.id, answers: [], builtOn: [], people: [person.id] };
  await scenes.add(place, (await casting.of(place)).memory, { ...spoken, ...reply });
}
