import type { Player } from '../memory/records.ts';
import type { Id, Person, Place } from './platform.ts';
import type { MemoryMode } from './scopes.ts';

interface Spoken {
  /** Its ids on the platform: a long reply is posted in parts. */
  messages: Id[];
  at: number;
  name: string;
  text: string;
  /** The characters that were there. No other one sees this line. */
  heardBy: string[];
}

export interface PlayerLine extends Spoken {
  kind: 'player';
  author: Person;
  player: Player;
  /** The character that still owes it a reply. */
  awaits?: string;
  /** Some of that reply may be on screen, so it must not be sent again after a crash. */
  answering?: boolean;
  /** The character that failed to reply, for `/scene retry`. */
  failed?: string;
}

/** A memory that a reply drew on, for `/memory why`. */
export interface Citation {
  bank: string;
  id: number;
  retention: number;
  reasons: string[];
}

export interface ReplyLine extends Spoken {
  kind: 'reply';
  character: string;
  answers: Id[];
  /** The people that it spoke to. */
  people: Id[];
  recalled?: Citation[];
}

export type Line = PlayerLine | ReplyLine;

/** The recent transcript of a place: short-term memory. */
export interface Scene {
  place: Place;
  memory: MemoryMode;
  lines: Line[];
}

export const isPlayerLine = (line: Line): line is PlayerLine => line.kind === 'player';
export const isReplyLine = (line: Line): line is ReplyLine => line.kind === 'reply';
export const peopleIn = (line: Line): Id[] => (isPlayerLine(line) ? [line.author.id] : line.people);
export const isAmong = (line: Line, messages: Id[]): boolean =>
  line.messages.some((id) => messages.includes(id));

/** Drops these messages and the replies to them. */
export const without = (lines: Line[], messages: Id[]): Line[] =>
  lines.filter(
    (line) =>
      !isAmong(line, messages) && !(isReplyLine(line) && line.answers.some((id) => messages.includes(id))),
  );

export const idsOf = (lines: Line[]): Id[] => lines.flatMap(({ messages }) => messages);
export const waiting = (lines: Line[] = []): PlayerLine[] =>
  lines.filter(isPlayerLine).filter(({ awaits }) => awaits);

type TurnState = Pick<PlayerLine, 'awaits' | 'answering' | 'failed'>;

export const withTurnState = (
  lines: Line[],
  messages: Id[],
  { awaits, answering, failed }: TurnState,
): Line[] =>
  lines.map((line) =>
    isPlayerLine(line) && isAmong(line, messages) ? { ...line, awaits, answering, failed } : line,
  );
