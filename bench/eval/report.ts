import type { TaskResult } from "./result";
import { score, type Share } from "./score";

function fraction({ count, of }: Share): string {
  return of === 0 ? "n/a" : `${count}/${of} (${Math.round((100 * count) / of)}%)`;
}

function counts(tally: Record<string, number>): string {
  const entries = Object.entries(tally).map(([name, count]) => `${name}: ${count}`);
  return entries.join("; ") || "none";
}

function listed(ids: string[]): string {
  return ids.length === 0 ? "0" : `${ids.length} (${ids.join(", ")})`;
}

export function taskText(result: TaskResult): string {
  const { task, outcome, seconds } = result;
  const head = `${task.id} (${seconds} s):`;
  if (outcome.state === "not finished") return `${head} not finished`;
  if (outcome.state === "failed") return `${head} failed: ${outcome.error}`;
  const scored = score([result]);
  return [
    `${head} ${outcome.run.verdict ?? "no verdict"}${scored.falseCompliant.length > 0 ? "  <- FALSE COMPLIANT" : ""}`,
    `  independent check ${outcome.meetsProvisions ? "passed" : "failed"}, repairs ${scored.repairs}, tokens ${scored.inputTokens} in and ${scored.outputTokens} out`,
    `  pre-pass ${outcome.run.prePass?.outcome ?? "none"}, recall ${fraction(scored.citationRecall)}, precision ${fraction(scored.citationPrecision)}`,
  ].join("\n");
}

export function totalText(results: readonly TaskResult[], planned: number): string {
  const total = score(results);
  const rows = {
    Tasks: `${total.tasks} of ${planned} started; ${counts(total.states)}`,
    "Citation recall": fraction(total.citationRecall),
    "Citation precision": fraction(total.citationPrecision),
    "Coverage recall": fraction(total.coverageRecall),
    "Pre-passes": counts(total.prePasses),
    Turns: counts(total.turns),
    Verdicts: counts(total.verdicts),
    Repairs: total.repairs,
    Tokens: `${total.inputTokens} in, ${total.outputTokens} out`,
    Time: `${total.seconds} s`,
    "Really compliant": fraction(total.meetsProvisions),
    "False NOT COMPLIANT": listed(total.falseNotCompliant),
    "False COMPLIANT": listed(total.falseCompliant),
  };
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(21)}${value}`)
    .join("\n");
}

/** `model` is null for the reference solutions. */
export function reportJson(results: readonly TaskResult[], planned: number, model: string | null): string {
  const tasks = results.map((result) => {
    const { subject, ...task } = result.task;
    return { ...task, governing: subject.governing, ...result.outcome, score: score([result]) };
  });
  return `${JSON.stringify({ model, planned, total: score(results), tasks }, null, 2)}\n`;
}
