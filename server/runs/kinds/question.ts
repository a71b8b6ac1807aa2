import { normativeReport } from "@/server/engine/verdict/report";
import type { Conclusion } from "../close-run";
import type { Run } from "../stages/begin";
import { concludeWithoutSource } from "../stages/conclude";
import { findProvisions } from "../stages/packet";

export async function runQuestion(run: Run): Promise<Conclusion> {
  const { prePass, answer } = await findProvisions(run);
  // An answer that cites nothing is the model's word alone.
  const isCited = answer?.outcome === "ANSWERED" && answer.citations.length > 0;
  const report = normativeReport(prePass, isCited ? answer.citations : null);
  return concludeWithoutSource(run, { report, notes: [], answer: isCited ? answer.text : null });
}
