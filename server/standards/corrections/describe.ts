import type { EventOf } from "@/server/audit/events";
import { correctionName } from "./correction";

type CorrectionEvent = EventOf<"correction.made" | "correction.undone" | "correction.applied" | "correction.refused">;

export function correctionSentence(event: CorrectionEvent): string {
  const { correction, standard } = event;
  const subject = `${correctionName(correction)} in ${standard.id} ${standard.revision}`;
  switch (event.kind) {
    case "correction.made":
      return `A reviewer made ${subject}, for the reason "${correction.reason}".`;
    case "correction.undone":
      return `A reviewer undid ${subject}.`;
    case "correction.applied":
      return `The run relies on ${subject}, from ${event.inFile ? "the project's file" : "the database"}, made for the reason "${correction.reason}".`;
    case "correction.refused":
      return `The run leaves out ${subject}: ${event.cause}.`;
  }
}
