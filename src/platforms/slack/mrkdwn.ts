import { qualify } from '../../runtime/platform.ts';

/** Slack sends mentions and links as `<target|label>`, and escapes every other angle bracket. */
const TOKEN = /<([^<>|]+)(?:\|([^<>]*))?>/g;
const GROUP_MENTION = /<!subteam\^(\w+)(?:\|[^<>]*)?>/g;
const CODE = /```[\s\S]+?```|`[^`\n]+`/;
const STYLED =
  /(?<![\p{L}\p{N}])(?<mark>[*_~])(?<!\k<mark>{2})(?!\s)(?<body>(?:<[^<>]+>|(?!\k<mark>)[^<\n])+)(?<!\s)\k<mark>(?![\p{L}\p{N}])/u;
/** Code and tokens are matched only so that the marks inside them are passed over. */
const MARKUP = new RegExp([STYLED, CODE, TOKEN].map((pattern) => pattern.source).join('|'), 'gu');

const MARKDOWN_MARKS: Record<string, string> = { '*': '**', _: '*', '~': '~~' };

export const escapeEntities = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const decodeEntities = (text: string): string =>
  text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');

export const mentionedUsers = (mrkdwn: string): string[] => [...new Set(mrkdwn.match(/(?<=<@)\w+(?=[|>])/g))];

export const withoutMention = (mrkdwn: string, user: string): string =>
  mrkdwn.replace(new RegExp(`<@${user}(?:\\|[^<>]*)?>[,:]? *`, 'g'), '').trim();

/** `names` holds the name of each user who is mentioned. */
export const toMarkdown = (mrkdwn: string, names: ReadonlyMap<string, string>): string =>
  spellOut(restyle(mrkdwn), (user) => names.get(user) ?? user);

/** A typed command for the runtime, which takes a person or a user group as `@slack:U024BE7LH`. */
export const toCommandLine = (mrkdwn: string): string =>
  spellOut(mrkdwn.replace(GROUP_MENTION, '<@$1>'), (id) => qualify('slack', id)).trim();

function restyle(mrkdwn: string): string {
  return mrkdwn.replace(MARKUP, (whole, mark?: string, body?: string) =>
    mark && body ? MARKDOWN_MARKS[mark] + restyle(body) + MARKDOWN_MARKS[mark] : whole,
  );
}

function spellOut(mrkdwn: string, nameOf: (user: string) => string): string {
  const spelt = mrkdwn.replace(TOKEN, (_, target: string, label?: string) => {
    if (target.startsWith('@')) return `@${escapeEntities(nameOf(target.slice(1)))}`;
    if (target.startsWith('#')) return `#${label || 'channel'}`;
    if (target.startsWith('!')) return label || `@${target.slice(1)}`;
    // Slack makes a link of a typed `example.com` or address, and keeps what was typed as the label.
    if (!label || target.replace(/^\w+:(\/\/)?/, '') === label || target === label) return label || target;
    return `[${label}](${target})`;
  });
  return decodeEntities(spelt);
}
