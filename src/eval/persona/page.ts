import type { Estimate } from '../statistics.ts';
import type { Finding } from './advice.ts';
import { CHECKS } from './checks.ts';
import { html, type Markup } from './markup.ts';
import { METRICS } from './rubrics.ts';
import { type Reply, scoresOf } from './run.ts';
import { caveatsOf, percent, points, type Results, type Table, tablesOf, titleOf } from './tables.ts';

const STYLE = html`<style>
  :root { color-scheme: light dark; --line: #8884; --bad: #d1495b; }
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
  h2 { margin-top: 2.5rem; }
  .wide { overflow-x: auto; }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { border-bottom: 1px solid var(--line); padding: .25rem .8rem; text-align: right; }
  th:first-child { text-align: left; padding-left: 0; }
  .charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(30rem, 100%), 1fr)); gap: 1.5rem 3rem; }
  figure { margin: 0; }
  figcaption { font-weight: 600; margin-bottom: .3rem; }
  .bars { display: grid; grid-template-columns: minmax(5rem, auto) minmax(6rem, 1fr) auto; gap: .3rem .7rem; align-items: center; }
  .bars svg { width: 100%; height: 1.1rem; background: #8882; }
  .bars line { stroke: currentColor; stroke-width: 2; }
  .replies { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: .6rem; }
  blockquote { margin: 0; padding: .5rem .7rem; border-left: 3px solid var(--line); background: #8881; overflow-wrap: anywhere; }
  blockquote p { margin: .2rem 0; white-space: pre-wrap; }
  blockquote.failed { border-color: var(--bad); }
  .fault { color: var(--bad); font-weight: 600; }
  summary { cursor: pointer; padding: .2rem 0; }
  h4 { margin: 1rem 0 .3rem; }
</style>`;

const COLOURS = { base: '#9aa0a6', card: '#e0a030', mrprompt: '#4c8fd6', offbook: '#2a9d78' };

function chart(
  { summary }: Results,
  title: string,
  top: number,
  label: (estimate: Estimate | undefined) => string,
  of: (arm: Results['summary']['arms'][number]) => Estimate | undefined,
): Markup {
  const at = (value: number) => `${((100 * value) / top).toFixed(1)}%`;
  const bars = summary.arms.map((arm) => {
    const estimate = of(arm);
    const { value = 0, low, high } = estimate ?? {};
    const interval =
      low !== undefined &&
      high !== undefined &&
      html`<line x1="${at(low)}" x2="${at(high)}" y1="50%" y2="50%"/>`;
    return html`<span>${titleOf(summary, arm)}</span>
      <svg aria-hidden="true"><rect width="${at(value)}" height="100%" fill="${COLOURS[arm.prompt]}"/>${interval}</svg>
      <span>${label(estimate)}</span>`;
  });
  return html`<figure><figcaption>${title}</figcaption><div class="bars">${bars}</div></figure>`;
}

const charts = (results: Results) => [
  chart(results, 'Replies failing any check, % (less is better)', 1, percent, ({ failed }) => failed),
  results.summary.arms[0]?.drift.map(({ turns }, index) =>
    chart(
      results,
      `The same in long scenes, turns ${turns}`,
      1,
      percent,
      ({ drift }) => drift[index]?.failed,
    ),
  ),
  results.scores.length > 0 && [
    chart(results, 'MREval mean, of 10 (more is better)', 10, points, ({ score }) => score),
    METRICS.map((metric) => chart(results, metric, 10, points, ({ metrics }) => metrics[metric])),
  ],
];

const table = ({ title, rows: [head = [], ...rows] }: Table) => html`<h2>${title}</h2>
  <div class="wide"><table>
    <tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr>
    ${rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
  </table></div>`;

function quotation({ summary, scores }: Results, reply: Reply): Markup {
  const verdicts = scoresOf(reply, scores).map(({ metric, score }) => `${metric} ${score ?? 'missing'}`);
  return html`<blockquote class="${reply.failures.length > 0 && 'failed'}"><b>${titleOf(summary, reply)}</b>
    <p lang="${reply.language}">${reply.text}</p>
    ${reply.failures.map(({ check, evidence }) => html`<div class="fault">${CHECKS[check]}${evidence && `: ${evidence}`}</div>`)}
    <small>${verdicts.join(' · ')}</small></blockquote>`;
}

/** Every arm's reply to an item stands side by side. */
function group(results: Results, name: string): Markup {
  const replies = results.replies.filter(({ group }) => group === name);
  const itemOf = ({ kind, turn }: Reply) => (turn ? `Turn ${turn}, ${kind}` : kind);
  const items = [...new Set(replies.map(itemOf))].map((item) => {
    const answers = replies.filter((reply) => itemOf(reply) === item);
    return html`<h4>${item} · ${answers[0]?.asked}</h4><div class="replies">${answers.map((reply) => quotation(results, reply))}</div>`;
  });
  const failing = replies.filter(({ failures }) => failures.length > 0).length;
  return html`<details><summary>${name}: ${failing} of ${replies.length} fail a check</summary>${items}</details>`;
}

const finding = (results: Results, { reply, field, advice }: Finding) =>
  html`<h4>${reply.asked}</h4>${quotation(results, reply)}<p>Mend <code>${field}</code>: ${advice}</p>`;

/** One file, with no script and nothing to fetch. */
export function htmlReport(results: Results): string {
  const title = `Offbook: ${results.character ? `does ${results.character} hold?` : 'the character bench'}`;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
${STYLE}
<h1>${title}</h1>
${caveatsOf(results).map((caveat) => html`<p>${caveat}</p>`)}
<div class="charts">${charts(results)}</div>
${tablesOf(results).map(table)}
${results.findings.length > 0 && html`<h2>The worst replies</h2>${results.findings.map((each) => finding(results, each))}`}
<h2>All replies</h2>
${[...new Set(results.replies.map(({ group }) => group))].map((name) => group(results, name))}
</html>
`.source;
}
