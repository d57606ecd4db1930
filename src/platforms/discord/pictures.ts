import type { APIAttachment, Client } from 'discord.js';
import { Problem } from '../../problem.ts';
import type { Picture } from '../../runtime/platform.ts';
import { isAtOneOf, readAtMost, tooLarge } from '../download.ts';

const FILE_HOSTS = ['https://cdn.discordapp.com', 'https://media.discordapp.net'];
const LONGEST_DOWNLOAD_MS = 15_000;

export function picturesIn(client: Client, attachments: APIAttachment[]): Picture[] {
  return attachments.flatMap(({ content_type: type, size, url }) => {
    if (!type?.startsWith('image/')) return [];
    const load = async (limit: number) => {
      if (size > limit) throw tooLarge();
      if (!isAtDiscord(client, url)) throw new Problem("The picture is not on one of Discord's own hosts.");
      return download(url, limit).catch((error) => {
        // Other errors may quote the URL, whose signature lets anyone see the picture.
        throw error instanceof Problem ? error : new Problem('Could not download the picture from Discord.');
      });
    };
    return [{ type, bytes: size, load }];
  });
}

function isAtDiscord({ rest }: Client, url: string): boolean {
  return isAtOneOf([...FILE_HOSTS, new URL(rest.options.api).origin], url);
}

async function download(url: string, limit: number): Promise<Uint8Array> {
  const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(LONGEST_DOWNLOAD_MS) });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Problem(`Discord would not hand over the picture (error ${response.status}).`);
  }
  return readAtMost(response, limit);
}
