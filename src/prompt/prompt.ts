import type { Recollection } from '../memory/recall/search.ts';
import { type ChatMessage, type ChatRequest, withoutImages } from '../model/model.ts';
import type { Card } from '../persona/card.ts';
import { type Budget, budgetFor, type Ruler } from './budget.ts';
import { type Moment, writeNotes } from './notes.ts';
import { alternate, fitScene, type Heard } from './transcript.ts';

const TEMPERATURE = 0.7;

/** MRPrompt for one card on one model: what stays the same comes first, and what changes rides with the last turn. */
export class Prompter {
  readonly #budget: Budget;

  /** Throws a `Problem` if the card cannot fit. */
  constructor(
    private readonly card: Card,
    private readonly model: Ruler,
  ) {
    this.#budget = budgetFor(card, model);
  }

  /** A message for each of the scene's last lines. Recall need not bring those back. */
  fit(scene: Heard[]): ChatMessage[] {
    return fitScene(scene, this.#budget.sceneTokens, this.model.countTokens);
  }

  build(scene: ChatMessage[], moment: Moment): { request: ChatRequest; recalled: Recollection[] } {
    const { system, spareFacets, noteTokens, replyTokens } = this.#budget;
    const notes = writeNotes(this.card, spareFacets, moment, noteTokens, this.model.countTokens);
    const turns = alternate(scene, this.card.name);
    const last = [notes.text, turns.pop()?.content].filter(Boolean).join('\n\n');
    const turn: ChatMessage = { role: 'user', content: last, images: moment.images };
    const asking = moment.images?.length === 0 ? withoutImages(turn) : turn;
    const request: ChatRequest = {
      messages: [{ role: 'system', content: system }, ...turns, asking],
      maxTokens: replyTokens,
      temperature: this.card.model.temperature ?? TEMPERATURE,
    };
    return { request, recalled: notes.recalled };
  }
}
