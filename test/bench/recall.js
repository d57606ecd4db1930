// Times a warm recall against a plain scan of as many vectors. Usage: recall.js [MEMORIES] [DIMENSIONS]
import { bankId } from '../../dist/src/memory/records.js';
import { addressOf, openMemory } from './bare-memory.js';

const [memories = 10_000, dimensions = 768] = process.argv.slice(2).map(Number);

let seed = 1;
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}
/** Made-up words, as unevenly common as real ones. */
const word = () => `w${Math.floor(8000 ** random()).toString(36)}x`;
const sentence = (words) => Array.from({ length: words }, word).join(' ');
function vector() {
  const values = Float32Array.from({ length: dimensions }, () => random() - 0.4);
  const length = Math.hypot(...values);
  return values.map((value) => value / length);
}
const pool = Array.from({ length: 5003 }, vector);
let next = 0;
const embedder = {
  id: 'instant',
  covers: () => true,
  embed: async (texts) => texts.map(() => pool[next++ % pool.length]),
};

const START = Date.UTC(2026, 0);
const { memory, jobs, create } = await openMemory({ embedder, now: () => START + 366 * 86_400_000 });
async function fill(person, count) {
  for (let first = 0; first < count; first += 100) {
    const said = Array.from({ length: Math.min(100, count - first) }, (_, offset) => {
      const index = first + offset;
      const at =
        START + Math.floor(((index - (index % 20)) / count) * 365 * 86_400_000) + (index % 20) * 30_000;
      const [by, speaker] = index % 2 ? ['character', 'Wren'] : ['player', person];
      return {
        by,
        speaker,
        text: `${sentence(5 + random() * 25)}.`,
        at,
        place: person,
        messages: [`${person}${index}`],
      };
    });
    await memory.remember(addressOf(person), { player: person, character: 'Wren' }, said);
  }
  await jobs.drain();
}

const matrix = new Float32Array(memories * dimensions);
for (let row = 0; row < memories; row++) matrix.set(pool[row % pool.length], row * dimensions);
function scan(query) {
  const scores = new Float32Array(memories);
  for (let row = 0; row < memories; row++) {
    let sum = 0;
    for (let index = 0; index < dimensions; index++) sum += query[index] * matrix[row * dimensions + index];
    scores[row] = sum;
  }
  return scores;
}

const id = bankId(addressOf('Alice'));
async function recall(text) {
  const found = await memory.recall(await memory.open([id]), { text }, { limit: 10 });
  return found.map(({ reasons }) => reasons());
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
const median = (times) => times.slice(50).sort((a, b) => a - b)[75];

async function compare(label, cue) {
  const [scans, recalls] = [[], []];
  for (let round = 0; round < 200; round++) {
    const text = cue();
    scans.push(await timed(() => scan(pool[round])));
    recalls.push(await timed(() => recall(text)));
  }
  const [plain, ours] = [median(scans), median(recalls)];
  console.log(
    `${label.padEnd(36)} ${(ours / plain).toFixed(2)} scans (${ours.toFixed(2)} ms, scan ${plain.toFixed(2)} ms)`,
  );
  return plain;
}

const question = () => `What did I say about ${sentence(5)}?`;
console.log(`${memories} memories, ${dimensions} dimensions`);
await fill('Alice', memories);
await compare('A question', question);
await compare('A paragraph', () => sentence(80));
for (let person = 0; person < 1000; person++) await fill(`p${person}`, 10);
const plain = await compare('A question, beside 1,000 other banks', question);
const cold = await timed(() => create().open([id]));
console.log(
  `${'Opening the bank cold'.padEnd(36)} ${(cold / plain).toFixed(0)} scans (${cold.toFixed(0)} ms)`,
);
