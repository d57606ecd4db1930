import { Refusal, type Screen } from './screen.ts';

/** A message that one person sees. */
export interface Ephemeral extends Screen {
  user: string;
  place: string;
}

type Watcher = (shown: Ephemeral) => void;

const USES_PER_RESPONSE_URL = 5;

/** Ephemeral messages, whether posted or sent to a `response_url`. */
export class Ephemera {
  /** Those that no command was waiting for. */
  readonly whispers: Ephemeral[] = [];
  readonly #awaited: { user: string; places: string[]; watcher: Watcher }[] = [];
  readonly #responseUrls: {
    user: string;
    place: string;
    replaces: boolean;
    uses: number;
    watcher: Watcher;
  }[] = [];

  /** The next ephemeral message for this person in one of these places answers a `!` command or a press. */
  expectPost(user: string, places: string[]): Promise<Ephemeral> {
    return new Promise((watcher) => this.#awaited.push({ user, places, watcher }));
  }

  post(shown: Ephemeral): void {
    const index = this.#awaited.findIndex(
      ({ user, places }) => user === shown.user && places.includes(shown.place),
    );
    if (index < 0) this.whispers.push(shown);
    else this.#awaited.splice(index, 1)[0]?.watcher(shown);
  }

  expectResponse(
    user: string,
    place: string,
    replaces: boolean,
  ): { path: string; answer: Promise<Ephemeral> } {
    const path = `/respond/${this.#responseUrls.length}`;
    const answer = new Promise<Ephemeral>((watcher) =>
      this.#responseUrls.push({ user, place, replaces, uses: 0, watcher }),
    );
    return { path, answer };
  }

  respond(key: string, body: { response_type?: string; replace_original?: boolean }, screen: Screen): void {
    const url = this.#responseUrls[Number(key)];
    if (!url) throw new Refusal('expired_url', true);
    if (++url.uses > USES_PER_RESPONSE_URL) throw new Refusal('used_url', true);
    // Slack would allow these two, but each breaks a promise that Offbook makes about answers.
    if (body.response_type === 'in_channel') throw new Refusal('answer_shown_to_everyone', true);
    if (url.replaces && !body.replace_original) throw new Refusal('answer_not_replaced', true);
    url.watcher({ ...screen, user: url.user, place: url.place });
  }
}
