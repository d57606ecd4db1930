import { PermissionFlagsBits as Can } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { stage } from './stage.ts';

async function clinic() {
  const scene = await stage();
  const diagnose = async (channel: string) => scene.platform.diagnose?.(await scene.placeOf(channel));
  return { ...scene, diagnose };
}

const saying = (...phrases: string[]) => phrases.map((phrase) => expect.stringContaining(phrase));

describe('a diagnosis', () => {
  it('is empty where all is well', async () => {
    const { discord, diagnose, alice, general } = await clinic();
    for (const channel of [general, discord.thread(general), discord.dm(alice)]) {
      expect(await diagnose(channel)).toEqual([]);
    }
  });

  it('names each missing permission that matters in the place', async () => {
    const { discord, diagnose, general } = await clinic();
    discord.denyBot(general, Can.SendMessages | Can.ManageWebhooks | Can.CreatePublicThreads);

    expect(await diagnose(general)).toEqual(
      saying('**Send Messages**', 'Manage Webhooks', 'Create Public Threads'),
    );
    expect(await diagnose(discord.thread(general))).toEqual(saying('Manage Webhooks'));
  });

  it('says only that a hidden channel is hidden', async () => {
    const { discord, diagnose, general } = await clinic();
    discord.denyBot(general, Can.ViewChannel | Can.SendMessages);
    expect(await diagnose(general)).toEqual(saying('View Channel'));
  });

  it("finds no room for a webhook, unless one is already Offbook's", async () => {
    const { discord, diagnose, reply, general, lounge } = await clinic();
    await reply(lounge, 'Welcome.');
    for (const channel of [general, lounge]) discord.fillWebhooks(channel);

    expect(await diagnose(general)).toEqual(saying('all 15'));
    expect(await diagnose(lounge)).toEqual([]);
  });

  it('finds a locked thread and a timeout', async () => {
    const { discord, diagnose, general } = await clinic();
    const thread = discord.thread(general);
    discord.lockThread(thread);
    discord.timeOutBot();
    expect(await diagnose(thread)).toEqual(saying('locked', 'timed out'));
  });

  it('says so when it could not be made', async () => {
    const { discord, diagnose, general } = await clinic();
    discord.failNext({ when: /^GET \/channels/, status: 400 });
    expect(await diagnose(general)).toEqual(saying('Could not check'));
  });
});
