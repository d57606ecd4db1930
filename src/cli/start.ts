import { openBot } from './bot.ts';
import { chat } from './chat.ts';
import { createLog } from './log.ts';
import { configuredPlatforms } from './platforms.ts';
import type { Settings } from './settings.ts';

const NO_PLATFORM = `No platform is set up, so this is a terminal chat. To connect one, copy .env.example to .env and set
DISCORD_TOKEN (docs/discord.md), or SLACK_BOT_TOKEN and SLACK_APP_TOKEN (docs/slack.md).
`;

/** Resolves on the first Ctrl-C or SIGTERM. A second one ends the process at once. */
const stopSignal = () =>
  new Promise<void>((resolve) => {
    const stop = () => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });

export async function start(settings: Settings): Promise<void> {
  const log = createLog(settings.OFFBOOK_LOG_LEVEL ?? 'info');
  const platforms = await configuredPlatforms(settings, log);
  if (platforms.length === 0) {
    console.error(NO_PLATFORM);
    return chat(settings, {});
  }

  const bot = await openBot(settings, { log });
  try {
    for (const platform of platforms) await bot.connect(platform);
    const { model, company } = bot.services;
    const characters = company.all.map(({ id }) => id);
    log.info(
      { platforms: platforms.map(({ name }) => name), model: model.model.name, characters },
      'Offbook is running',
    );
    await stopSignal();
    log.info('Stopping once the replies under way are done');
  } finally {
    await bot.stop();
  }
}
