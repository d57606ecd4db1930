import { PermissionFlagsBits as Can, ChannelType, type Client } from 'discord.js';
import { nativeId, type Place } from '../../runtime/platform.ts';
import { threadName } from './names.ts';
import { botCan } from './places.ts';

/**
 * Discord announces a new public thread in its channel, so readers can find it.
 * Gives its id, or nothing where the bot could not both open one and speak in it.
 */
export async function openThread(client: Client, place: Place, title: string): Promise<string | undefined> {
  const channel = client.channels.cache.get(nativeId(place.id));
  if (channel?.type !== ChannelType.GuildText && channel?.type !== ChannelType.GuildAnnouncement) {
    return undefined;
  }
  if (!botCan(Can.ViewChannel | Can.CreatePublicThreads | Can.SendMessagesInThreads, channel))
    return undefined;
  return (await channel.threads.create({ name: threadName(title) })).id;
}
