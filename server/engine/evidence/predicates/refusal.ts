import type { SourceLine } from "./finding";

/** Ends the reading of one provision, from however deep in the source it had got. Never leaves this folder. */
export class Refusal extends Error {
  constructor(
    reason: string,
    readonly lines: SourceLine[] = [],
    readonly why: "SUBJECT_NOT_FOUND" | "UNREADABLE" = "UNREADABLE",
  ) {
    super(reason);
  }
}
