import { plural } from "@/server/platform/words";
import { readRemarks } from "../remarks";

/** What reviewers hold against the runs that a report rests on: a sentence for its scope, and a note for each objection. */
export async function objectionsTo(runIds: Iterable<string>): Promise<{ cautions: string[]; notes: string[] }> {
  const [cautions, notes] = [new Array<string>(), new Array<string>()];
  for (const runId of runIds) {
    const { moments, chain } = await readRemarks(runId);
    if (!chain.intact) cautions.push(`The reviewers' trail of run ${runId} is broken, so an objection may be missing.`);
    for (const { actor, event } of moments)
      if (event.kind === "reviewer.objected") notes.push(`${actor} objected to run ${runId}: ${event.text}`);
  }
  if (notes.length > 0) cautions.push(`Reviewers made ${plural(notes.length, "objection")}.`);
  return { cautions, notes };
}
