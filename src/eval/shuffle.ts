import { digest } from '../store/store.ts';

/** An order that looks random, is the same each time, and keeps items in turn when others are added. */
export const shuffled = <Item>(items: Item[], keyOf: (item: Item) => string[]): Item[] =>
  items.toSorted((a, b) => digest(...keyOf(a)).localeCompare(digest(...keyOf(b))));
