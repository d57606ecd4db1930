import type { ChatModel } from '../model/model.ts';
import type { Card, Facet } from '../persona/card.ts';
import { Problem } from '../problem.ts';
import { systemMessage } from './system.ts';

/** Role markers around each message, and the line breaks between its parts. */
export const FRAMING_TOKENS = 6;
/** A server's tokenizer may count more than ours. */
const MARGIN = 0.08;
const REPLY_TOKENS = 600;
const MOST_NOTE_TOKENS = 1500;
const NOTE_SHARE = 0.18;
/** Kept from the card for the scene and the reply, of which the reply may take the second share. */
const LEAST_TALK_SHARE = 0.25;
const MOST_REPLY_SHARE = 0.4;

export type Ruler = Pick<ChatModel, 'contextTokens' | 'countTokens'>;

/** How a context is shared out for one card. It does not vary by turn, so the prompt's start stays the same. */
export interface Budget {
  system: string;
  /** Facets that the system message had no room for. */
  spareFacets: Facet[];
  sceneTokens: number;
  noteTokens: number;
  replyTokens: number;
}

/** Throws a `Problem` if the card leaves no room for a conversation. */
export function budgetFor(card: Card, { contextTokens, countTokens }: Ruler): Budget {
  const room = Math.floor(contextTokens * (1 - MARGIN));
  const noteTokens = Math.min(Math.floor(room * NOTE_SHARE), MOST_NOTE_TOKENS);
  const cardRoom = Math.floor(room * (1 - LEAST_TALK_SHARE)) - noteTokens;

  let tokens = 0;
  for (let kept = card.facets.length; kept >= 0; kept--) {
    const system = systemMessage(card, card.facets.slice(0, kept));
    tokens = countTokens(system) + FRAMING_TOKENS;
    if (tokens > cardRoom) continue;
    const talk = room - noteTokens - tokens;
    const replyTokens = Math.min(
      card.model.reply_tokens ?? REPLY_TOKENS,
      Math.floor(talk * MOST_REPLY_SHARE),
    );
    return {
      system,
      spareFacets: card.facets.slice(kept),
      sceneTokens: talk - replyTokens,
      noteTokens,
      replyTokens,
    };
  }
  throw new Problem(
    `${card.name}'s card takes ${tokens} tokens, and a context of ${contextTokens} has room for ${cardRoom}. ` +
      'Shorten the card or raise OFFBOOK_CONTEXT_TOKENS.',
  );
}
