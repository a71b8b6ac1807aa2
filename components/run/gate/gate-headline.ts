import { GATE_EFFECTS, GATE_RESULTS, type Term } from "@/components/ui/vocabulary";
import type { BaseRef } from "@/server/audit/gate-events";
import { RESULT_OF_EFFECT, type GateDecision } from "@/server/engine/verdict/effects";
import { groupBy } from "@/server/platform/collections";

function meaningOf({ result, changes, approvedBy }: GateDecision): string {
  if (result === "WORSE") return "An approval cannot lift this.";
  if (result === "NEEDS_APPROVAL") return "A maintainer must approve this, in a review of the pull request.";
  const wasLifted = changes.some(({ effect }) => RESULT_OF_EFFECT[effect] !== "PASS");
  return wasLifted ? `It passes because ${approvedBy} approved it.` : "A pass does not say that the project complies.";
}

export function gateHeadlineOf(gate: GateDecision, { ref }: BaseRef): { term: Term; scope: string } {
  const counts = [...groupBy(gate.changes, ({ effect }) => effect)].map(
    ([effect, all]) => `${all.length} ${GATE_EFFECTS[effect].word.toLowerCase()}`,
  );
  return {
    term: GATE_RESULTS[gate.result],
    scope: `Against ${ref}: ${counts.join(", ") || "nothing got worse"}. ${meaningOf(gate)}`,
  };
}
