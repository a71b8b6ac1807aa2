import { entryOf } from "@/server/audit/chain";
import { describeEvent } from "@/server/audit/describe";
import type { AuditEvent } from "@/server/audit/events";
import { streamLinks } from "@/server/audit/trail";
import { followRun } from "@/server/runs/read-runs";
import { inform } from "./output";

/** The steps that a person waits on. */
const SHOWN: ReadonlySet<string> = new Set<AuditEvent["kind"]>([
  "model.chosen",
  "tool.used",
  "prepass.answered",
  "command.ran",
  "check.ran",
  "repair.ordered",
]);

/** Tells of a run's steps on standard error until it ends. */
export async function showProgress(id: string): Promise<void> {
  inform(`Run ${id} has started.`);
  let seen = 0;
  for await (const { events } of followRun(id)) {
    for await (const link of streamLinks(id, events, seen))
      if (SHOWN.has(link.kind)) inform(`  ${describeEvent(entryOf(link).event).sentence}`);
    seen = events;
  }
}
