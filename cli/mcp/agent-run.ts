import { entryOf } from "@/server/audit/chain";
import { describeEvent } from "@/server/audit/describe";
import type { AuditEvent } from "@/server/audit/events";
import { streamLinks } from "@/server/audit/trail";
import { InputError } from "@/server/platform/errors";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { followRun, type RunDetail } from "@/server/runs/read-runs";
import { runToEnd } from "@/server/runs/run-to-end";
import type { Submission } from "@/server/runs/submit";
import type { Work } from "./long-tools";
import type { Session } from "./session";

/** The other trees follow these, and leave no event until they are done. */
const BEFORE_OTHER_TREES: readonly AuditEvent["kind"][] = ["implementation.assessed", "tree.examined"];

function stepAfter(event: AuditEvent): string {
  return BEFORE_OTHER_TREES.includes(event.kind)
    ? "Running your own tests and rules, and comparing with the start."
    : describeEvent(event).sentence;
}

async function tellSteps(id: string, work: Work, ended: AbortSignal): Promise<void> {
  for await (const { events } of followRun(id, ended))
    for await (const link of streamLinks(id, events, events - 1)) work.step = stepAfter(entryOf(link).event);
}

/** Carries out a run that judges the checkout as a change from the server's start. */
export async function runForAgent(
  session: Session,
  work: Work,
  submit: (submission: Submission) => Promise<string>,
): Promise<RunDetail> {
  const { rules: project, start } = await session.footing();
  const id = await submit({ project, start, actor: session.actor, owner: THIS_PROCESS });
  work.runId = id;
  const ended = new AbortController();
  // A step that goes untold costs nothing.
  tellSteps(id, work, ended.signal).catch(() => undefined);
  const run = await runToEnd(id, work.signal).finally(() => ended.abort());
  if (run.state !== "FINISHED") throw new InputError(run.record.closing?.error ?? "It was cancelled.");
  return run;
}

export function howToReview({ id }: RunDetail): string {
  return `Ask a person to review run ${id}, in the dashboard or with "onus accept ${id} --list". Until they accept it, none of it counts.`;
}
