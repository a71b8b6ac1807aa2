import { passOrFailOfGate } from "@/server/engine/pass-or-fail";
import { RESULT_OF_EFFECT, type GateDecision } from "@/server/engine/verdict/effects";
import { causeOf, tellingPosition } from "@/server/engine/verdict/gate-report";
import type { Position } from "@/server/engine/verdict/position";
import { provisionCells } from "./cells";
import { inWords, type Row } from "./report";

const statusOf = (position: Position | null): string => inWords(position?.status ?? "ABSENT").toLowerCase();

/** A row for each requirement that a pull request changes. */
export function gateRows({ changes, approvedBy }: GateDecision): Row[] {
  return changes.flatMap((change): Row | [] => {
    const { effect, before, judged, proposed } = change;
    const position = tellingPosition(change) ?? judged;
    if (!position) return [];
    const { summary, message, nextStep } = causeOf(change);
    const isApproved = RESULT_OF_EFFECT[effect] === "NEEDS_APPROVAL" && approvedBy !== null;
    return {
      ...provisionCells(position),
      applicability: inWords(position.applicability),
      status: `${inWords(effect)}${isApproved ? `, approved by ${approvedBy}` : ""}`,
      strength: effect === "GAINED" ? inWords(position.strength ?? "") : "",
      result: isApproved ? "PASSED" : passOrFailOfGate(RESULT_OF_EFFECT[effect]),
      grounds: [
        summary,
        `before: ${statusOf(before)}; by the old tests: ${statusOf(judged)}; by the new: ${statusOf(proposed)}`,
      ],
      nextStep: isApproved ? "" : nextStep,
      locations: position.locations,
      counterexamples: [],
      output: message,
    };
  });
}
