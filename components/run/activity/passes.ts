import { formatDuration } from "@/components/ui/time";
import { answerSentence, postCheckSentence, turnSentence } from "@/server/audit/describe-model";
import type { Stage } from "@/server/audit/events";
import type { RunRecord } from "@/server/audit/run-record";
import { takesBrief } from "@/server/coding/coder";
import type { Pass } from "@/server/platform/model/records";
import { plural } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { isLive } from "../stages";

const PASS_OF: Partial<Record<Stage, Pass>> = {
  PREPASS: "PREPASS",
  READING: "CODING",
  CHANGE: "CODING",
  REPAIR: "REPAIR",
  POSTCHECK: "POSTCHECK",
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
  /** All that an agent printed. */
  printed: string | undefined;
}

export function hasActivity({ order }: RunDetail): boolean {
  return Boolean(order.model) || takesBrief(order.coder);
}

function takesPart({ order, record: { model, classification } }: RunDetail, pass: Pass): boolean {
  if (pass === "CODING" || pass === "REPAIR") return takesBrief(order.coder);
  return model !== null && (classification?.class === "MIXED" || classification?.class === "NORMATIVE");
}

function endingOf({ modelAnswer: answer, postCheck, turns, epochs }: RunRecord, pass: Pass): string | null {
  if (pass === "PREPASS") return answer && answerSentence({ kind: "prepass.answered", answer });
  if (pass === "POSTCHECK")
    return postCheck && postCheckSentence({ kind: "postcheck.finished", epoch: epochs.length - 1, postCheck });
  const ended = turns.find((each) => each.pass === pass);
  return ended ? turnSentence({ kind: "turn.ended", ...ended }) : null;
}

function costOf(record: RunRecord, pass: Pass): string | null {
  const usage = record.usage.find((each) => each.pass === pass)?.usage;
  const turn = record.turns.find((each) => each.pass === pass);
  if (!usage) return turn ? formatDuration(turn.durationMs) : null;
  const { calls, retries, inputTokens, outputTokens, durationMs } = usage;
  return [
    plural(calls, "request") + (retries > 0 ? ` (${plural(retries, "retry", "retries")})` : ""),
    `${inputTokens.toLocaleString("en")} tokens in, ${outputTokens.toLocaleString("en")} out`,
    formatDuration(turn?.durationMs ?? durationMs),
  ].join(" · ");
}

export function passesOf(run: RunDetail, steps: RunRecord["steps"]): PassView[] {
  const { record } = run;
  return record.stages.flatMap(({ stage, endedAt }): PassView[] => {
    const pass = PASS_OF[stage];
    if (!pass || !takesPart(run, pass)) return [];
    const ending = endingOf(record, pass);
    return [
      {
        pass,
        stage,
        working: isLive(run) && endedAt === null && ending === null,
        steps: steps.filter((step) => step.pass === pass),
        ending,
        cost: costOf(record, pass),
        printed: record.turns.find((each) => each.pass === pass)?.turn.output,
      },
    ];
  });
}
