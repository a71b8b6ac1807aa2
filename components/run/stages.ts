import type { Stage } from "@/server/audit/events";
import type { RunRecord } from "@/server/audit/run-record";
import { plural } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";

interface StageWords {
  label: string;
  /** What is happening while it runs. */
  doing: string;
  /** What it yielded, in a few words. */
  yielded?: (record: RunRecord) => string | null;
}

export function isLive({ state }: Pick<RunDetail, "state">): boolean {
  return state === "QUEUED" || state === "RUNNING";
}

export function isGate({ plan }: RunDetail): boolean {
  return plan.kind === "gate";
}

export function hasPacket({ plan }: RunDetail): boolean {
  return plan.stages.includes("PACKET");
}

export function readsSource({ plan }: RunDetail): boolean {
  return plan.stages.includes("COPY");
}

export function judgesSource({ plan }: RunDetail): boolean {
  return plan.stages.includes("EVIDENCE");
}

/** How long it was at work, without its wait in the queue. Null until it has ended, and if it never began. */
export function durationOf({ stages }: RunRecord): number | null {
  const [from, to] = [stages[0]?.startedAt, stages.at(-1)?.endedAt];
  return from && to ? Date.parse(to) - Date.parse(from) : null;
}

/** In the pipeline's order. */
export const STAGES: Record<Stage, StageWords> = {
  PREPASS: {
    label: "Pre-pass",
    doing: "Finding the provisions that govern the request.",
    yielded: ({ prePass, citations }) =>
      prePass && `${new Set(citations.map(({ provision }) => provision.instanceId)).size} cited`,
  },
  PACKET: {
    label: "Packet",
    doing: "Closing over the cited provisions, and deciding which apply.",
    yielded: ({ set }) => set && plural(set.constraints.length, "constraint"),
  },
  COPY: { label: "Private copy", doing: "Making a private copy of the project." },
  READING: { label: "Reading", doing: "The coder is reading the project." },
  CHANGE: {
    label: "Change",
    doing: "Making the change in the private copy.",
    yielded: ({ epochs, repair }) => plural(epochs.at(repair?.epoch ?? -1)?.changes.length ?? 0, "file"),
  },
  DEMONSTRATION: {
    label: "Proposal",
    doing: "Finding and writing tests and counterexamples, in batches. Each turn's work is saved.",
    yielded: ({ turns }) => plural(turns.length, "turn"),
  },
  EVIDENCE: {
    label: "Evidence",
    doing: "Reading the source, and running the project's commands and checks.",
    yielded: ({ epochs }) => plural(epochs.at(-1)?.checks.length ?? 0, "check"),
  },
  REPAIR: { label: "Repair", doing: "Making the one repair that a run gets." },
  POSTCHECK: {
    label: "Post-check",
    doing: "Asking the model for advice, which decides nothing.",
  },
  BASELINE: {
    label: "Before",
    doing: "Trying the passing checks on the source as it was.",
    yielded: ({ baseline }) => `${baseline.filter(({ outcome }) => outcome === "FAILED").length} failed then`,
  },
  VERDICT: { label: "Verdict", doing: "Weighing the evidence." },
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
    .filter((stage) => run.plan.stages.includes(stage));
  return [...entered, ...ahead.map((stage): Step => ({ stage, state: "pending", milliseconds: null, yielded: null }))];
}
