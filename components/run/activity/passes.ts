import { formatDuration } from "@/components/ui/time";
import { PASS_OF_TASK } from "@/server/audit/demonstration-events";
import { answerSentence, postCheckSentence, turnSentence } from "@/server/audit/describe-model";
import type { Stage } from "@/server/audit/events";
import type { RunRecord } from "@/server/audit/run-record";
import { takesBrief } from "@/server/coding/coder";
import type { Pass, Usage } from "@/server/platform/model/records";
import { plural } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { isLive } from "../stages";

const PASSES_OF: Partial<Record<Stage, Pass[]>> = {
  PREPASS: ["PREPASS"],
  READING: ["CODING"],
  CHANGE: ["CODING"],
  DEMONSTRATION: ["AUTHOR", "CHALLENGER"],
  REPAIR: ["REPAIR"],
  POSTCHECK: ["POSTCHECK"],
};

/** One pass of a model or an agent, as far as it has come. */
export interface PassView {
  pass: Pass;
  stage: Stage;
  working: boolean;
  steps: RunRecord["steps"];
  /** Null until it ends. */
  ending: string | null;
  /** Its tokens and time, once it has ended. */
  cost: string | null;
  /** All that an agent printed, turn by turn. */
  printed: string[];
}

export function hasActivity({ order }: RunDetail): boolean {
  return Boolean(order.model) || takesBrief(order.coder);
}

function takesPart({ order, record: { model, classification } }: RunDetail, pass: Pass): boolean {
  if (pass !== "PREPASS" && pass !== "POSTCHECK") return takesBrief(order.coder);
  return (
    model !== null && !order.demonstrate && (classification?.class === "MIXED" || classification?.class === "NORMATIVE")
  );
}

function endingOf({ modelAnswer: answer, postCheck, turns, epochs }: RunRecord, pass: Pass): string | null {
  if (pass === "PREPASS") return answer && answerSentence({ kind: "prepass.answered", answer });
  if (pass === "POSTCHECK")
    return postCheck && postCheckSentence({ kind: "postcheck.finished", epoch: epochs.length - 1, postCheck });
  const own = turns.filter((each) => each.pass === pass);
  const [ended, count] = [own.at(-1), own.length > 1 ? ` It had ${own.length} turns.` : ""];
  return ended ? turnSentence({ kind: "turn.ended", ...ended }) + count : null;
}

function costOf(record: RunRecord, pass: Pass): string | null {
  const usages = record.usage.filter((each) => each.pass === pass).map(({ usage }) => usage);
  const turns = record.turns.filter((each) => each.pass === pass);
  const timed = turns.length > 0 ? turns : usages;
  const duration = formatDuration(timed.reduce((sum, { durationMs }) => sum + durationMs, 0));
  if (usages.length === 0) return turns.length > 0 ? duration : null;
  const sumOf = (key: keyof Usage): number => usages.reduce((sum, usage) => sum + usage[key], 0);
  const retries = sumOf("retries");
  return [
    plural(sumOf("calls"), "request") + (retries > 0 ? ` (${plural(retries, "retry", "retries")})` : ""),
    `${sumOf("inputTokens").toLocaleString("en")} tokens in, ${sumOf("outputTokens").toLocaleString("en")} out`,
    duration,
  ].join(" · ");
}

export function passesOf(run: RunDetail, steps: RunRecord["steps"]): PassView[] {
  const { record } = run;
  const task = record.demonstration?.task?.task;
  return record.stages.flatMap(({ stage, endedAt }) =>
    (PASSES_OF[stage] ?? []).flatMap((pass): PassView[] => {
      const ending = endingOf(record, pass);
      const isItsTurn = stage === "DEMONSTRATION" ? task && PASS_OF_TASK[task] === pass : ending === null;
      const working = isLive(run) && endedAt === null && Boolean(isItsTurn);
      const own = steps.filter((step) => step.pass === pass);
      if (!takesPart(run, pass) || (stage === "DEMONSTRATION" && !working && !ending && own.length === 0)) return [];
      const printed = record.turns.flatMap((each) => (each.pass === pass ? (each.turn.output ?? []) : []));
      return [
        { pass, stage, working, steps: own, ending: working ? null : ending, cost: costOf(record, pass), printed },
      ];
    }),
  );
}
