import { markdownTable } from 'markdown-table';
import { afterAll } from 'vitest';
import { randomVector } from '../support/echo.ts';
import { until } from '../support/wait.ts';

export const LONG = { timeout: 600_000 };
export const PROBED = { NODE_OPTIONS: `--import=${new URL('probe.js', import.meta.url)}` };

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so that a slow spell of the machine meets them all. */
export async function medianTimes(runs, works) {
  const times = works.map(() => []);
  for (let run = 0; run < runs; run++)
    for (const [index, work] of works.entries()) times[index].push(await timed(work));
  return times.map(median);
}

/** The unit: one query against 10,000 vectors in a `Float32Array`, in a plain loop. */
function scan(query, matrix) {
  const scores = new Float32Array(matrix.length / query.length);
  for (let row = 0; row < scores.length; row++) {
    let sum = 0;
    for (let index = 0; index < query.length; index++)
      sum += query[index] * matrix[row * query.length + index];
    scores[row] = sum;
  }
  return scores;
}

const query = Float32Array.from(randomVector());
const matrix = new Float32Array(10_000 * query.length).map((_, index) => query[index % 700]);
const [SCAN] = await medianTimes(41, [() => scan(query, matrix)]);
export const inScans = (milliseconds) => milliseconds / SCAN;

/** What `probe.js` has seen in a program since it was last asked. */
export async function probe({ child, output }) {
  const seen = output.stderr.length;
  child.kill('SIGUSR2');
  return JSON.parse((await until(() => /probe (\{.*\})/.exec(output.stderr.slice(seen))))[1]);
}

export const shown = (cell) => (typeof cell === 'number' ? cell.toFixed(cell < 20 ? 1 : 0) : cell);

/** Rows that are printed as a table when the file ends. */
export function table(title, heading) {
  const rows = [];
  const unit = title.includes('scans') ? ` (a scan took ${SCAN.toFixed(1)} ms)` : '';
  afterAll(() => {
    if (rows.length > 0)
      console.log(`\n${title}${unit}\n\n${markdownTable([heading, ...rows.map((row) => row.map(shown))])}`);
  });
  return rows;
}
