import { shuffled } from '../shuffle.ts';
import type { Subject } from './subject.ts';

/** Deals families to the characters in turn. A larger sample with the same seed holds the smaller one. */
export function sampleOf(subjects: Subject[], size: number, seed: number): Subject[] {
  const dealt = shuffled(subjects, ({ role }) => [`${seed}`, role.id])
    .flatMap(({ families }) =>
      shuffled(families, ({ id }) => [`${seed}`, id]).map((family, round) => ({ family, round })),
    )
    .sort((a, b) => a.round - b.round);
  const chosen = new Set(dealt.slice(0, size).map(({ family }) => family));
  return subjects
    .map((subject) => ({ ...subject, families: subject.families.filter((family) => chosen.has(family)) }))
    .filter(({ families }) => families.length > 0);
}
