import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { slackManifest } from '../../../src/platforms/slack/manifest.ts';
import { toMarkdown } from '../../../src/platforms/slack/mrkdwn.ts';
import { render } from '../../../src/platforms/slack/rich-text.ts';
import { display } from '../../fakes/slack/screen.ts';

const shown = (markdown: string) => display(render(markdown), (ping) => expect.fail(ping)).text;

describe('toMarkdown', () => {
  it.each([
    ['*bold* _italic_ ~gone~', '**bold** *italic* ~~gone~~'],
    ['_bows to *<@U1>*_', '*bows to **@_sam_***'],
    ['snake_case_name, 2 * 3 * 4, **as is**', 'snake_case_name, 2 * 3 * 4, **as is**'],
    ['`*a*` ```_b_ &lt;```', '`*a*` ```_b_ <```'],
    ['&gt; &amp;lt; &lt;@U1&gt;', '> &lt; <@U1>'],
    ['<#C1|inn> <!here> <!subteam^S1|@cooks>', '#inn @here @cooks'],
    ['<https://a.example/_x_|map> <http://a.example|a.example>', '[map](https://a.example/_x_) a.example'],
  ])('reads %s', (mrkdwn, markdown) => {
    expect(toMarkdown(mrkdwn, new Map([['U1', '_sam_']]))).toBe(markdown);
  });
});

describe('render', () => {
  it.each([
    ['*waves*', 'waves', { italic: true }],
    ['これは**大事**です', '大事', { bold: true }],
    ['*她笑了。*你好', '她笑了。', { italic: true }],
    ['hi~ there~ ~~no~~', 'no', { strike: true }],
  ])('styles %s', (markdown, text, style) => {
    const runs = expect.arrayContaining([{ type: 'text', text, style }]);
    expect(render(markdown).blocks).toMatchObject([{ elements: [{ elements: runs }] }]);
  });

  it.each([
    'One.\nTwo.\n\nThree.',
    '[OOC]: brb',
    '3. apples\n7. pears',
    '> a quote\n```\n  code\n```\n[map](https://a.example)',
  ])('keeps the layout of %j', (markdown) => {
    expect(shown(markdown)).toBe(markdown);
  });

  it('keeps words that follow a fence on its line', () => {
    expect(shown('```Dear Alice,\ncome home.\n```')).toBe('```\nDear Alice,\ncome home.\n```');
  });

  it('keeps within the limit when escaping makes a text longer', () => {
    expect(shown('<'.repeat(4000))).toHaveLength(4000);
  });

  it('makes a valid message with no ping out of any text', () => {
    const unit = fc.constantFrom(
      ...'a *_`~>#\\\n&',
      '```',
      '<!here>',
      '<@U1>',
      '[](',
      '[a](',
      'https://a.b',
      ')',
    );
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        fc.pre(text.trim() !== '');
        expect(shown(text).trim()).not.toBe('');
      }),
      { numRuns: 500 },
    );
  });
});

describe('slackManifest', () => {
  it('declares each command, with mentions sent as ids', () => {
    const subcommands = ['show', 'wipe'].map((name) => ({ name, description: name, options: [] }));
    expect(
      slackManifest([{ name: 'memory', description: 'Memories', subcommands }]).features.slash_commands,
    ).toEqual([
      { command: '/memory', description: 'Memories', usage_hint: 'show | wipe', should_escape: true },
    ]);
  });
});
