import { ChannelType, type Client, type NonThreadGuildBasedChannel, PermissionFlagsBits } from 'discord.js';
import { type Audience, type Id, nativeId, type Place, qualify } from '../../runtime/platform.ts';

export const discordId = (snowflake: string): Id => qualify('discord', snowflake);

/** Works from the permissions as they are now. A channel that cannot be looked up is private. */
export async function locate(client: Client, channelId: string, guildId?: string | null): Promise<Place> {
  const id = discordId(channelId);
  if (!guildId) return { platform: 'discord', id, audience: { kind: 'direct' } };

  const place: Place = {
    platform: 'discord',
    id,
    server: discordId(guildId),
    audience: { kind: 'private', circle: id },
  };
  const channel = await client.channels.fetch(channelId).catch(() => null);
  if (!channel || channel.isDMBased()) return { ...place, unsure: true };
  if (!channel.isThread()) return { ...place, audience: audienceOf(channel) };
  if (!channel.parentId) return place;

  const thread = { ...place, parent: discordId(channel.parentId) };
  if (channel.type === ChannelType.PrivateThread) return thread;
  if (!channel.parent) return { ...thread, unsure: true };
  return { ...thread, audience: audienceOf(channel.parent) };
}

function audienceOf(channel: NonThreadGuildBasedChannel): Audience {
  const { ViewChannel, ReadMessageHistory, Connect } = PermissionFlagsBits;
  // A voice channel's chat is closed to those who cannot join it.
  const reading = ViewChannel | ReadMessageHistory | (channel.isVoiceBased() ? Connect : 0n);
  const everyoneReads =
    channel.permissionsFor(channel.guild.roles.everyone).has(reading) &&
    !channel.permissionOverwrites.cache.some(({ deny }) => deny.any(reading, false)) &&
    !('nsfw' in channel && channel.nsfw);
  return everyoneReads ? { kind: 'server' } : { kind: 'private', circle: discordId(channel.id) };
}

/** The channel whose webhooks serve a place: a thread has none of its own. */
export const webhookChannelOf = (place: Place): string => nativeId(place.parent ?? place.id);

/** A webhook posts wherever it is told, so the bot's own right to speak is checked as well. */
export function mayUseWebhooks(client: Client, place: Place): boolean {
  const channel = client.channels.cache.get(webhookChannelOf(place));
  if (!channel || channel.isDMBased() || !channel.guild.members.me) return false;
  const { ViewChannel, ManageWebhooks, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
  const speaking = place.parent ? SendMessagesInThreads : SendMessages;
  return channel.permissionsFor(channel.guild.members.me).has(ViewChannel | ManageWebhooks | speaking);
}
