import type { Estimate } from '../statistics.ts';
import type { ArmSummary, Summary } from './summary.ts';
import { titleOf } from './tables.ts';

export interface Thresholds {
  /** The percentage of replies that must pass every check. */
  minPass?: number;
  minScore?: number;
}

/** A judge that leaves more of its verdicts unreadable than this has not scored the run. */
const MOST_MISSING = 0.1;

/** Where the run's last prompt falls short, on each model. */
export function shortfallsOf(summary: Summary, { minPass, minScore }: Thresholds): string[] {
  const prompt = summary.arms.at(-1)?.prompt;
  return summary.arms
    .filter((arm) => arm.prompt === prompt)
    .flatMap((arm) => {
      const title = titleOf(summary, arm);
      const passing = (where: string, failed: Estimate | undefined) => {
        const passed = Number((100 * (1 - (failed?.value ?? 1))).toFixed(6));
        return (
          minPass !== undefined &&
          passed < minPass &&
          `${title}: ${passed.toFixed(1)}% of ${where} pass, which is under ${minPass}.`
        );
      };
      return [
        passing('single replies', arm.failed),
        arm.scenes.replies > 0 && passing('replies in long scenes', arm.scenes.failed),
        minScore !== undefined && scoring(title, arm, minScore),
      ].filter((shortfall) => shortfall !== false);
    });
}

function scoring(title: string, { score, verdicts, unreadable }: ArmSummary, least: number): string | false {
  if (!score || unreadable > verdicts * MOST_MISSING)
    return `${title}: the judge gave too few scores to hold against ${least}.`;
  return (
    score.value < least && `${title}: the MREval mean is ${score.value.toFixed(2)}, which is under ${least}.`
  );
}
