import type { ConstraintSet } from "@/server/engine/packet/packet";
import { packetText } from "@/server/engine/packet/packet-text";

export interface Brief {
  objective: string;
  set: ConstraintSet | null;
  /** For the one repair: what the evidence found. */
  contradiction?: string;
}

/** All that a coder is told, whether it is the built-in core or an external agent. */
export function briefText({ objective, set, contradiction }: Brief): string {
  const repair =
    contradiction && `${contradiction}\n\nThe work so far is in the files. Repair this. There is no further attempt.`;
  return [`Objective: ${objective}`, set && packetText(set), repair].filter(Boolean).join("\n\n");
}
