import { answerOf, type BoardAnswer } from "./authority";
import { decisionOf, type Reading } from "./reading";
import { commandOf, isBlock, remedyOf, type Remedy } from "./remedy";

/** A query's answer, as a list shows it. Unlike the board's own, it minds a run that is stopped or over. */
export interface Outlook {
  /** Null while the mission is being planned. */
  step: BoardAnswer["step"] | "blocked:stopped" | "blocked:fault";
  wpId: string | null;
  because: string;
  /** Null unless it is blocked. */
  remedy: (Remedy & { command: string }) | null;
}

function stepOf(reading: Reading): Omit<Outlook, "remedy"> {
  if (reading.fault) return { step: "blocked:fault", wpId: null, because: reading.fault.message };
  const decision = decisionOf(reading);
  if (decision.kind === "stopped") return { step: "blocked:stopped", wpId: null, because: decision.because };
  if (decision.kind === "floor") return { step: `blocked:${decision.floor}`, wpId: null, because: decision.because };
  const { step, wpId, because } = answerOf(reading.situation.ruling);
  return { step: decision.kind === "finished" ? "done" : step, wpId, because };
}

export function outlookOf(reading: Reading): Outlook {
  const decision = decisionOf(reading);
  const remedy = isBlock(decision) ? remedyOf(decision) : null;
  return { ...stepOf(reading), remedy: remedy && { ...remedy, command: commandOf(remedy, reading) } };
}
