import { regressionTerms, type Term } from "@/components/ui/vocabulary";
import { countLostEvidence } from "@/server/engine/pass-or-fail";
import type { RunDetail } from "@/server/runs/read-runs";
import { isGate } from "../stages";

/** What the final epoch made worse, worst first. A gate's result tells of that itself. */
export function setbackTerms(run: RunDetail): Term[] {
  const found = isGate(run) ? [] : (run.record.epochs.at(-1)?.regressions ?? []);
  return regressionTerms({ regressions: found.length, lostEvidence: countLostEvidence(found) });
}
