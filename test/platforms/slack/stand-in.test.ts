import { webApi } from '@slack/bolt';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startSlack } from '../../fakes/slack/index.ts';

async function start() {
  const slack = await startSlack();
  onTestFinished(() => slack.close());
  const client = new webApi.WebClient(slack.env.SLACK_BOT_TOKEN, {
    slackApiUrl: slack.env.SLACK_API_URL,
    retryConfig: { retries: 0 },
  });
  const post = (message: object) =>
    client.apiCall('chat.postMessage', { channel: slack.places.general, ...message });
  return { slack, post };
}

const richText = (run: object) => ({
  text: 'fallback',
  blocks: [{ type: 'rich_text', elements: [{ type: 'rich_text_section', elements: [run] }] }],
});

describe('the Slack stand-in', () => {
  it.each([
    ['no_text', { text: ' ' }],
    ['msg_too_long', { text: 'a'.repeat(4001) }],
    ['invalid_blocks', richText({ type: 'text', text: '' })],
    ['msg_blocks_too_long', richText({ type: 'text', text: 'a'.repeat(12_001) })],
  ])('refuses with %s', async (code, message) => {
    const { slack, post } = await start();
    await expect(post(message)).rejects.toThrow(code);
    expect(slack.violations).toEqual([`chat.postMessage: ${code}`]);
  });

  it('records pings', async () => {
    const { slack, post } = await start();
    await post({ text: 'Hello <!channel>' });
    await post(richText({ type: 'broadcast', range: 'here' }));
    expect(slack.violations).toEqual(['ping: <!channel>', 'ping: broadcast']);
  });

  it('refuses a method whose scope was not granted', async () => {
    const { slack, post } = await start();
    slack.scopes.delete('chat:write');
    await expect(post({ text: 'Hello' })).rejects.toThrow('missing_scope');
  });

  it('refuses the sixth use of a response URL', async () => {
    const { slack } = await start();
    const { path } = slack.ephemera.expectResponse(slack.people.alice, slack.places.general, false);
    const url = new URL(path, slack.env.SLACK_API_URL);
    for (let use = 1; use <= 6; use++) {
      expect((await fetch(url, { method: 'POST', body: '{"text":"Hello"}' })).ok).toBe(use <= 5);
    }
    expect(slack.violations).toEqual(['response_url: used_url']);
  });
});
