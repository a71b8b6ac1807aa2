import type { StandardRef } from "../provision-ref";
import { correctionName, type Correction } from "./correction";

type CorrectionEvent = { standard: StandardRef; correction: Correction } & (
  | { kind: "correction.made" }
  | { kind: "correction.undone" }
  | { kind: "correction.applied"; inFile: boolean }
  | { kind: "correction.refused"; cause: string }
);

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
