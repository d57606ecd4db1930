import type { Logger } from 'pino';
import type { Problem } from '../problem.ts';
import type { Platform } from '../runtime/platform.ts';
import type { Settings } from './settings.ts';

/** An adapter for each platform that has tokens. The others' libraries are never loaded. */
export async function configuredPlatforms(
  settings: Settings,
  log: Logger,
  onLost?: (problem: Problem) => void,
): Promise<Platform[]> {
  const { DISCORD_TOKEN: token, SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken } = settings;
  const platforms: Platform[] = [];
  if (token) {
    const { createDiscord } = await import('../platforms/discord/discord.ts');
    platforms.push(createDiscord({ token, apiUrl: settings.DISCORD_API_URL, log, onLost }));
  }
  if (botToken && appToken) {
    const { createSlack } = await import('../platforms/slack/slack.ts');
    platforms.push(createSlack({ botToken, appToken, apiUrl: settings.SLACK_API_URL, log }));
  }
  return platforms;
}
