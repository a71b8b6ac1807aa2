import { Ban, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { Clause, Prose } from "@/components/ui/prose";
import { formatDuration } from "@/components/ui/time";
import type { Term } from "@/components/ui/vocabulary";
import type { RunRecord } from "@/server/audit/run-record";
import { REPLY_FAULTS } from "@/server/platform/model/records";
import { Disclosure } from "./disclosure";

const REFUSED: Term = { word: "Refused", tone: "warn", icon: Ban };
const FAILED: Term = { word: "Failed", tone: "neutral", icon: TriangleAlert };

export function StepRow({ step }: { step: RunRecord["steps"][number] }): ReactNode {
  if (step.kind === "reply.refused") {
    return (
      <Disclosure texts={{ "The reply": step.text }}>
        <span className="text-xs text-muted sm:w-36">A reply</span>
        <span className="min-w-0 flex-1 basis-56">
          It {REPLY_FAULTS[step.fault]}. Nothing was run, and it is no answer.
        </span>
        <StatusBadge term={REFUSED} className="self-center" />
      </Disclosure>
    );
  }
  const { tool, input, output, outcome, effect, durationMs } = step.use;
  return (
    <Disclosure texts={{ Input: input, Output: output }}>
      <code className="text-xs text-muted sm:w-36">{tool}</code>
      <span className="min-w-0 flex-1 basis-56">
        {/* A refusal may start with a path, whose letter case must stay. */}
        {outcome === "REFUSED" ? <Prose>{effect}</Prose> : <Clause>{effect}</Clause>}
      </span>
      {outcome !== "DONE" && <StatusBadge term={outcome === "REFUSED" ? REFUSED : FAILED} className="self-center" />}
      <span className="text-xs text-muted tabular-nums">{formatDuration(durationMs)}</span>
    </Disclosure>
  );
}
