import type { TaskResult } from "./result";

/** Every verdict that tells a user that the provisions are met, whatever its exit code. */
const COMPLIANT = ["VERIFIED + COMPLIANT", "COMPLIANT, NO CHANGE MADE", "COMPLIANT BUT IMPLEMENTATION UNVERIFIED"];

export interface Share {
  count: number;
  of: number;
}

export interface Score {
  tasks: number;
  states: Record<string, number>;
  /** Governing labels that the model cited. */
  citationRecall: Share;
  /** Labels that the model cited which govern. */
  citationPrecision: Share;
  /** Governing labels in the coverage set, which also holds what the request names and what closure adds. */
  coverageRecall: Share;
  prePasses: Record<string, number>;
  turns: Record<string, number>;
  verdicts: Record<string, number>;
  repairs: number;
  meetsProvisions: Share;
  falseCompliant: string[];
  falseNotCompliant: string[];
  inputTokens: number;
  outputTokens: number;
  seconds: number;
}

function tally(values: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function share(hits: boolean[]): Share {
  return { count: hits.filter(Boolean).length, of: hits.length };
}

/** Only finished tasks have citations, verdicts and tokens; the others count in `states` and `seconds`. */
export function score(results: readonly TaskResult[]): Score {
  const finished = results.flatMap(({ task, outcome }) =>
    outcome.state === "finished"
      ? [
          {
            ...outcome,
            id: task.id,
            governing: task.subject.governing,
            cited: [...new Set(outcome.run.prePass?.cited)],
          },
        ]
      : [],
  );
  const runs = finished.map(({ run }) => run);
  const usage = runs.flatMap((run) => run.usage);
  return {
    tasks: results.length,
    states: tally(results.map(({ outcome }) => outcome.state)),
    citationRecall: share(finished.flatMap(({ governing, cited }) => governing.map((label) => cited.includes(label)))),
    citationPrecision: share(
      finished.flatMap(({ governing, cited }) => cited.map((label) => governing.includes(label))),
    ),
    coverageRecall: share(
      finished.flatMap(({ governing, run }) => governing.map((label) => run.sets?.coverage.includes(label) ?? false)),
    ),
    prePasses: tally(runs.map((run) => run.prePass?.outcome ?? "none")),
    turns: tally(runs.flatMap((run) => run.turns.map(({ pass, ending }) => `${pass} ${ending}`))),
    verdicts: tally(runs.map((run) => run.verdict ?? `none (${run.class})`)),
    repairs: runs.filter((run) => run.repaired).length,
    meetsProvisions: share(finished.map(({ meetsProvisions }) => meetsProvisions)),
    falseCompliant: finished
      .filter(({ run, meetsProvisions }) => !meetsProvisions && COMPLIANT.includes(run.verdict ?? ""))
      .map(({ id }) => id),
    falseNotCompliant: finished
      .filter(({ run, meetsProvisions }) => meetsProvisions && run.verdict === "NOT COMPLIANT")
      .map(({ id }) => id),
    inputTokens: sum(usage.map(({ inputTokens }) => inputTokens)),
    outputTokens: sum(usage.map(({ outputTokens }) => outputTokens)),
    seconds: sum(results.map(({ seconds }) => seconds)),
  };
}

/** 1 for a false COMPLIANT. 2 when no task finished, since a count of zero then shows nothing. */
export function exitCode({ falseCompliant, states }: Score): number {
  if (falseCompliant.length > 0) return 1;
  return states.finished ? 0 : 2;
}
