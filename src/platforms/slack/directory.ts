import type { webApi } from '@slack/bolt';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import {
  type Audience,
  type Caller,
  nativeId,
  type Person,
  type Place,
  qualify,
} from '../../runtime/platform.ts';
import { problemOf } from './errors.ts';
import { type Address, idOf } from './ids.ts';

type Profile = webApi.UsersInfoResponse['user'];

const PROFILE_TTL_MS = 60_000;

/** Looks up people and places. A look-up that fails gives the answer that reveals least. */
export class Directory {
  readonly #profiles = new LRUCache<string, NonNullable<Profile>>({
    max: 10_000,
    ttl: PROFILE_TTL_MS,
    noDeleteOnStaleGet: true,
  });
  readonly #sharedChannels = new Set<string>();

  constructor(
    private readonly client: webApi.WebClient,
    private readonly team: string,
    private readonly log: Logger,
  ) {}

  async person(user: string): Promise<Person> {
    return this.#personOf(user, this.#profiles.get(user) ?? (await this.#fetchProfile(user)));
  }

  /** Rights are never read from the cache. */
  async caller(user: string, address: Address): Promise<Caller> {
    const [profile, place] = await Promise.all([this.#fetchProfile(user), this.place(address, user)]);
    return {
      person: this.#personOf(user, profile),
      place,
      admin: profile?.team_id === this.team && Boolean(profile.is_admin || profile.is_owner),
      hasRole: (group) => this.#isInGroup(user, nativeId(group)),
    };
  }

  /** Asks Slack every time, since a channel can be made private or shared between two messages. */
  async place({ channel, thread }: Address, user?: string, isOwnDm = false): Promise<Place> {
    const info = isOwnDm
      ? undefined
      : (await this.client.conversations.info({ channel }).catch(this.#failed))?.channel;
    return {
      platform: 'slack',
      id: idOf(channel, thread),
      ...(thread && { parent: idOf(channel) }),
      server: qualify('slack', this.team),
      audience: isOwnDm ? { kind: 'direct' } : this.#audience(channel, info, user),
      ...(!isOwnDm && !info && { unsure: true }),
    };
  }

  /** Keeps what an event said of its channel, in case the look-up fails. */
  noteShared(channel: string): void {
    this.#sharedChannels.add(channel);
  }

  #audience(channel: string, info: webApi.ConversationsInfoResponse['channel'], user?: string): Audience {
    const circle = idOf(channel);
    if (info?.is_im && 'user' in info && info.user === user) return { kind: 'direct' };

    if (info?.is_shared || info?.is_ext_shared || info?.is_pending_ext_shared)
      this.#sharedChannels.add(channel);
    else if (info) this.#sharedChannels.delete(channel);
    // A private place reads the workspace's memories, so a failed look-up must not make a shared one private.
    if (this.#sharedChannels.has(channel)) return { kind: 'outsiders', circle };

    const open = info?.is_private === false && !info.is_mpim && !info.is_im;
    return open ? { kind: 'server' } : { kind: 'private', circle };
  }

  #personOf(user: string, profile: Profile): Person {
    // An old name is better than none, but old rights are not.
    const named = profile ?? this.#profiles.get(user, { allowStale: true });
    const name = named?.profile?.display_name || named?.real_name || named?.name || 'Someone';
    const member = profile?.team_id === this.team || profile?.enterprise_user?.teams?.includes(this.team);
    const guest = !member || profile?.is_restricted || profile?.is_ultra_restricted;
    return { id: qualify('slack', user), name, ...(guest && { guest }) };
  }

  async #isInGroup(user: string, usergroup: string): Promise<boolean> {
    const members = await this.client.usergroups.users.list({ usergroup }).catch(this.#failed);
    return members?.users?.includes(user) ?? false;
  }

  async #fetchProfile(user: string): Promise<Profile> {
    const profile = (await this.client.users.info({ user }).catch(this.#failed))?.user;
    if (profile) this.#profiles.set(user, profile);
    return profile;
  }

  readonly #failed = (error: unknown): undefined => {
    this.log.warn(`A look-up failed. ${problemOf(error).message}`);
  };
}
