import type { RunEvent } from "@/server/audit/events";
import type { ModelAnswer, PrePass } from "@/server/engine/packet/packet";
import type { Run } from "./begin";

export interface Findings {
  prePass: PrePass;
  /** Null when the pre-pass was a lookup. */
  answer: ModelAnswer | null;
}

export async function findProvisions(
  { log, model, order, classification }: Run,
  subject: NonNullable<Run["subject"]>,
): Promise<Findings> {
  const inquiry = { ...subject, request: order.request, isQuestion: classification.class === "NORMATIVE" };
  const { prePass, answer } = model
    ? await (await import("@/server/coding/passes/pre-pass")).runPrePass(model("PREPASS"), inquiry)
    : { prePass: inquiry.named, answer: null };
  const answered: RunEvent[] = answer ? [{ kind: "prepass.answered", answer }] : [];
  const cited = prePass.citations.map((citation): RunEvent => ({ kind: "provision.cited", citation }));
  await log.record([...answered, { kind: "prepass.finished", prePass }, ...cited]);
  return { prePass, answer };
}
