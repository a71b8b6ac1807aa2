import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { ListedTest } from "@/server/projects/suites/listed-tests";

export const RESULTS: Record<ListedTest["result"], { word: string; tone: Tone }> = {
  passed: { word: "Passed", tone: "good" },
  failed: { word: "Failed", tone: "bad" },
  errored: { word: "Errored", tone: "warn" },
  flaky: { word: "Flaky", tone: "warn" },
  skipped: { word: "Skipped", tone: "neutral" },
};

/** A listing is no evidence, so a pass gets no badge. */
export function TestResult({ result }: { result: ListedTest["result"] }): ReactNode {
  return result !== "passed" && <Badge tone={RESULTS[result].tone}>{RESULTS[result].word} when listed</Badge>;
}
