import type { RunEvent } from "@/server/audit/events";
import type { ModelAnswer, PrePass } from "@/server/packet/packet";
import type { Inquiry } from "@/server/passes/pre-pass";
import type { RunLog } from "../run-log";
import type { RunModel } from "./model";

export interface Findings {
  prePass: PrePass;
  /** Null when the pre-pass was a lookup. */
  answer: ModelAnswer | null;
}

export async function findProvisions(log: RunLog, model: RunModel | null, inquiry: Inquiry): Promise<Findings> {
  const { prePass, answer } = model
    ? await (await import("@/server/passes/pre-pass")).runPrePass(model("PREPASS"), inquiry)
    : { prePass: inquiry.named, answer: null };
  const answered: RunEvent[] = answer ? [{ kind: "prepass.answered", answer }] : [];
  const cited = prePass.citations.map((citation): RunEvent => ({ kind: "provision.cited", citation }));
  await log.record([...answered, { kind: "prepass.finished", prePass }, ...cited]);
  return { prePass, answer };
}
