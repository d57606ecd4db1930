import { correlation, type Estimate, estimate, meanOf, share } from '../statistics.ts';
import { CHECKS, type Failure } from './checks.ts';
import type { PromptName } from './prompts.ts';
import { ABILITIES, type Ability, METRICS, type Metric } from './rubrics.ts';
import type { Reply, Score } from './run.ts';
import { CHECKED } from './trials.ts';

/** A long scene is told in this many stretches. */
const STRETCHES = 3;

/** One prompt on one model. */
export interface Arm {
  model: string;
  prompt: PromptName;
}

export interface ArmSummary extends Arm {
  /** Single replies that the checks read. */
  replies: number;
  /** The share of those that fail any check. */
  failed?: Estimate;
  byCheck: Record<Failure['check'], number>;
  scenes: { replies: number; failed?: Estimate; byCheck: ArmSummary['byCheck'] };
  byLanguage: Record<string, Estimate | undefined>;
  /** The share that fails in each stretch of the long scenes. */
  drift: { turns: string; failed?: Estimate }[];
  metrics: Partial<Record<Metric, Estimate>>;
  /** The mean of the metrics. */
  score?: Estimate;
  verdicts: number;
  unreadable: number;
}

/** An arm against another, on the items that both have. */
export interface Comparison {
  arm: Arm;
  against: Arm;
  failedDifference?: Estimate;
  failedRatio?: Estimate;
  /** The prompts hand a memory over in different ways, so this leaves those items out. */
  failedRatioWithoutMemory?: Estimate;
  scoreDifference?: Estimate;
}

export interface Summary {
  arms: ArmSummary[];
  comparisons: Comparison[];
  /** Of each upstream ability, and of the three together, with Enacting, over families. */
  correlations: Record<string, Estimate | undefined>;
}

type Scored = Score & { score: number };

const isOf = (arm: Arm) => (row: Arm) => row.model === arm.model && row.prompt === arm.prompt;
const fails = ({ failures }: Reply) => failures.length > 0;
export const isChecked = ({ kind }: Reply): boolean => CHECKED.some((checked) => checked === kind);
const isSingle = (reply: Reply) => reply.turn === undefined && isChecked(reply);
const isScored = (row: Score): row is Scored => row.score !== null;

/** Each metric counts alike, however many probes it has. */
const overall = (rows: Pick<Scored, 'metric' | 'score'>[], metrics: readonly Metric[] = METRICS) =>
  meanOf(
    metrics
      .map((metric) => meanOf(rows.filter((row) => row.metric === metric).map(({ score }) => score)))
      .filter(Number.isFinite),
  );

function driftOf(replies: Reply[]): ArmSummary['drift'] {
  const turns = Math.max(0, ...replies.map(({ turn = 0 }) => turn));
  const length = Math.ceil(turns / STRETCHES);
  return Array.from({ length: turns && Math.ceil(turns / length) }, (_, index) => {
    const [first, last] = [index * length + 1, Math.min((index + 1) * length, turns)];
    return {
      turns: `${first}–${last}`,
      failed: share(
        replies.filter(({ turn = 0 }) => turn >= first && turn <= last),
        fails,
      ),
    };
  });
}

function tally(replies: Reply[]): ArmSummary['scenes'] {
  const count = (check: string) =>
    replies.filter(({ failures }) => failures.some((failure) => failure.check === check)).length;
  const byCheck = Object.fromEntries(Object.keys(CHECKS).map((check) => [check, count(check)]));
  return {
    replies: replies.length,
    failed: share(replies, fails),
    byCheck: byCheck as ArmSummary['byCheck'],
  };
}

function summariseArm(arm: Arm, replies: Reply[], scores: Score[]): ArmSummary {
  const single = replies.filter(isSingle);
  const scored = scores.filter(isScored);
  const inScenes = replies.filter(({ turn }) => turn !== undefined);
  const languages = [...new Set(single.map(({ language }) => language))];
  return {
    ...arm,
    ...tally(single),
    scenes: tally(inScenes),
    byLanguage: Object.fromEntries(
      languages.map((language) => [
        language,
        share(
          single.filter((reply) => reply.language === language),
          fails,
        ),
      ]),
    ),
    drift: driftOf(replies),
    metrics: Object.fromEntries(
      METRICS.map((metric) => [
        metric,
        estimate(
          scored.filter((row) => row.metric === metric),
          (rows) => overall(rows, [metric]),
        ),
      ]),
    ),
    score: estimate(scored, overall),
    verdicts: scores.length,
    unreadable: scores.length - scored.length,
  };
}

function paired<Row extends Arm & { group: string }>(
  rows: Row[],
  arm: Arm,
  against: Arm,
  itemOf: (row: Row) => string,
) {
  const others = new Map(rows.filter(isOf(against)).map((row) => [itemOf(row), row]));
  return rows.filter(isOf(arm)).flatMap((row) => {
    const other = others.get(itemOf(row));
    return other ? { group: row.group, row, other } : [];
  });
}

function compare(arm: Arm, against: Arm, replies: Reply[], scores: Score[]): Comparison {
  const failures = paired(replies.filter(isSingle), arm, against, ({ group, kind }) => `${group} ${kind}`);
  const gains = paired(
    scores.filter(isScored),
    arm,
    against,
    ({ group, kind, metric }) => `${group} ${kind} ${metric}`,
  ).map(({ group, row, other }) => ({ group, metric: row.metric, score: row.score - other.score }));
  const failing = (pairs: typeof failures, side: 'row' | 'other') =>
    pairs.filter((pair) => fails(pair[side])).length;
  // A resample may have no failure on one side, so half of one is added to each.
  const ratio = (extra: number) => (pairs: typeof failures) =>
    (failing(pairs, 'row') + extra) / (failing(pairs, 'other') + extra);
  const ratioOver = (pairs: typeof failures) => estimate(pairs, ratio(0), ratio(0.5));
  return {
    arm,
    against,
    failedDifference: estimate(
      failures,
      (pairs) => (failing(pairs, 'row') - failing(pairs, 'other')) / pairs.length,
    ),
    failedRatio: ratioOver(failures),
    failedRatioWithoutMemory: ratioOver(failures.filter(({ row }) => row.kind !== 'memory')),
    scoreDifference: estimate(gains, overall),
  };
}

/** Each arm is centred on its own means, or a gap between two models would pass for a correlation. */
function correlationsOf(arms: Arm[], scores: Scored[]): Summary['correlations'] {
  const withEnacting = (abilities: Ability[]) => {
    const metrics = abilities.flatMap((ability) => ABILITIES[ability]);
    const points = arms.flatMap((arm) => {
      const own = scores.filter(isOf(arm));
      const families = [...new Set(own.map(({ group }) => group))]
        .map((group) => {
          const rows = own.filter((row) => row.group === group);
          return { group, x: overall(rows, metrics), y: overall(rows, ABILITIES.Enacting) };
        })
        .filter(({ x, y }) => Number.isFinite(x + y));
      const centre = { x: meanOf(families.map(({ x }) => x)), y: meanOf(families.map(({ y }) => y)) };
      return families.map(({ group, x, y }) => ({ group, x: x - centre.x, y: y - centre.y }));
    });
    return estimate(points, correlation);
  };
  const upstream: Ability[] = ['Anchoring', 'Selecting', 'Bounding'];
  return {
    ...Object.fromEntries(upstream.map((ability) => [ability, withEnacting([ability])])),
    'All three': withEnacting(upstream),
  };
}

/** Each prompt is set against the first prompt on its model, and each further model against the first model. */
export function summarise(
  models: string[],
  prompts: PromptName[],
  replies: Reply[],
  scores: Score[],
): Summary {
  const arms = models.flatMap((model) => prompts.map((prompt) => ({ model, prompt })));
  const [first] = arms;
  const comparisons = arms.flatMap((arm) =>
    [
      { ...arm, prompt: first?.prompt ?? arm.prompt },
      { ...arm, model: first?.model ?? arm.model },
    ]
      .filter((against) => !isOf(arm)(against))
      .map((against) => compare(arm, against, replies, scores)),
  );
  return {
    arms: arms.map((arm) => summariseArm(arm, replies.filter(isOf(arm)), scores.filter(isOf(arm)))),
    comparisons,
    correlations: correlationsOf(arms, scores.filter(isScored)),
  };
}
