import escapeRegExp from 'escape-string-regexp';
import { withoutReasoning } from '../model/reasoning.ts';

/** How a model that imitates the prompt starts one of its notes. */
const NOTE_OPENINGS = ['[It is ', '[You remember', '[You last spoke', '[Your sense of', '[Your story with'];

/** Turns what a model has written into what its character says. */
export class ReplyCleaner {
  readonly #ownLabel: RegExp;
  readonly #othersLine: RegExp;
  readonly #openings: string[];

  constructor(ownNames: string[], otherNames: string[]) {
    const label = (names: string[]) =>
      String.raw`(\*\*|__)?(?:${names.map(escapeRegExp).join('|') || '(?!)'})(?:\1 ?[:：]| ?[:：]\1)`;
    const notes = NOTE_OPENINGS.map(escapeRegExp).join('|');
    this.#ownLabel = new RegExp(String.raw`^[ \t]*${label(ownNames)}[ \t]*`, 'gim');
    this.#othersLine = new RegExp(String.raw`^[ \t]*(?:${label(otherNames)}|${notes})`, 'im');
    const labels = [...ownNames, ...otherNames].map((name) => `${name} :`);
    this.#openings = [...labels, ...NOTE_OPENINGS].map((opening) => opening.toLowerCase());
  }

  /** `ended` says that the model has gone on to someone else's line, and can be stopped. */
  whole(raw: string): { text: string; ended: boolean } {
    const text = withoutReasoning(raw)
      .replace(/^(\[(It is|You) [^\]]*(\]\s*|$))+/, '')
      .replace(this.#ownLabel, '');
    const cut = text.search(this.#othersLine);
    return { text: (cut < 0 ? text : text.slice(0, cut)).trim(), ended: cut >= 0 };
  }

  /** Holds back an ending that may yet become a tag or a label, so that nothing shown has to be taken back. */
  soFar(raw: string): { text: string; ended: boolean } {
    const { text, ended } = this.whole(raw.replace(/<\/?[a-z]*$/i, ''));
    const lineStart = text.lastIndexOf('\n') + 1;
    const begun = text
      .slice(lineStart)
      .replace(/^[\s*_]+|[\s*_:：]+$/g, '')
      .toLowerCase();
    const undecided = !ended && this.#openings.some((opening) => opening.startsWith(begun));
    return { text: undecided ? text.slice(0, lineStart).trimEnd() : text, ended };
  }
}
