import { plural } from "@/server/base/words";
import type { Stage } from "@/server/audit/events";
import type { RunRecord } from "@/server/audit/run-record";
import type { RunDetail } from "@/server/runs/read-runs";

interface StageWords {
  label: string;
  /** What is happening while it runs. */
  doing: string;
  /** Whether a live run should show it as still to come. */
  expected: (run: RunDetail) => boolean;
  /** What it yielded, in a few words. */
  yielded?: (record: RunRecord) => string | null;
}

export function isLive({ state }: Pick<RunDetail, "state">): boolean {
  return state === "QUEUED" || state === "RUNNING";
}

/** Until a request is classified, it is taken for the usual kind. */
export function hasPacket({ record }: RunDetail): boolean {
  return (record.classification?.class ?? "MIXED") === "MIXED";
}

export function isGeneral({ record }: RunDetail): boolean {
  return record.classification?.class === "GENERAL";
}

/** Whether evidence is taken on the source, which no question calls for. */
export function judgesSource(run: RunDetail): boolean {
  return readsSource(run) && !isGeneral(run);
}

export function readsSource({ record }: RunDetail): boolean {
  return record.classification?.class !== "NORMATIVE";
}

/** In the pipeline's order. */
export const STAGES: Record<Stage, StageWords> = {
  PREPASS: {
    label: "Pre-pass",
    doing: "Finding the provisions that govern the request.",
    expected: () => true,
    yielded: ({ prePass, citations }) =>
      prePass && `${new Set(citations.map(({ provision }) => provision.instanceId)).size} cited`,
  },
  PACKET: {
    label: "Packet",
    doing: "Closing over the cited provisions, and deciding which apply.",
    expected: hasPacket,
    yielded: ({ set }) => set && plural(set.constraints.length, "constraint"),
  },
  COPY: { label: "Private copy", doing: "Making a private copy of the project.", expected: readsSource },
  READING: { label: "Reading", doing: "The coder is reading the project.", expected: isGeneral },
  CHANGE: {
    label: "Change",
    doing: "Making the change in the private copy.",
    expected: (run) => judgesSource(run) && run.order.coder.kind !== "none",
    yielded: ({ epochs, repair }) => plural(epochs.at(repair?.epoch ?? -1)?.changes.length ?? 0, "file"),
  },
  EVIDENCE: {
    label: "Evidence",
    doing: "Reading the source, and running the project's commands and checks.",
    expected: judgesSource,
    yielded: ({ epochs }) => plural(epochs.at(-1)?.checks.length ?? 0, "check"),
  },
  REPAIR: { label: "Repair", doing: "Making the one repair that a run gets.", expected: () => false },
  POSTCHECK: {
    label: "Post-check",
    doing: "Asking the model for advice, which decides nothing.",
    expected: (run) => Boolean(run.order.model) && hasPacket(run),
  },
  BASELINE: {
    label: "Before",
    doing: "Trying the passing checks on the source as it was.",
    expected: () => false,
    yielded: ({ baseline }) => `${baseline.filter(({ outcome }) => outcome === "FAILED").length} failed then`,
  },
  VERDICT: { label: "Verdict", doing: "Weighing the evidence.", expected: judgesSource },
};

export interface Step {
  stage: Stage;
  state: "done" | "running" | "stopped" | "pending";
  milliseconds: number | null;
  yielded: string | null;
}

/** The stages that a run has entered, repeats included, and then those that lie ahead of it. */
export function stepsOf(run: RunDetail): Step[] {
  const { stages } = run.record;
  const lastState = isLive(run) ? "running" : run.record.closing?.state === "FINISHED" ? "done" : "stopped";
  const entered = stages.map(({ stage, startedAt, endedAt }, index): Step => {
    const state = index < stages.length - 1 ? "done" : lastState;
    // The record tells of the latest state, which is not what an earlier round yielded.
    const latest = stages.findLastIndex((each) => each.stage === stage) === index;
    return {
      stage,
      state,
      milliseconds: endedAt === null ? null : Date.parse(endedAt) - Date.parse(startedAt),
      yielded: state === "done" && latest ? (STAGES[stage].yielded?.(run.record) ?? null) : null,
    };
  });
  if (!isLive(run)) return entered;
  const order = Object.keys(STAGES) as Stage[];
  const ahead = order
    .slice(order.findIndex((stage) => stage === stages.at(-1)?.stage) + 1)
    .filter((stage) => STAGES[stage].expected(run));
  return [...entered, ...ahead.map((stage): Step => ({ stage, state: "pending", milliseconds: null, yielded: null }))];
}
