import { entryOf } from "@/server/audit/chain";
import { describeEvent } from "@/server/audit/describe";
import type { AuditEvent } from "@/server/audit/events";
import { streamLinks } from "@/server/audit/trail";
import type { TrialCounts } from "@/server/engine/evidence/trials/results";
import { followRun } from "@/server/runs/read-runs";
import { inform } from "./output";

/** The steps that a person waits on. */
const SHOWN: ReadonlySet<string> = new Set<AuditEvent["kind"]>([
  "model.chosen",
  "tool.used",
  "prepass.answered",
  "command.ran",
  "check.ran",
  "trials.planned",
  "control.ran",
  "counterexample.tried",
  "tests.restored",
  "tree.examined",
  "repair.ordered",
  "task.started",
  "demonstration.halted",
]);

const TRIALS: Partial<Record<AuditEvent["kind"], keyof TrialCounts>> = {
  "control.ran": "controls",
  "counterexample.tried": "counterexamples",
};
const NONE: TrialCounts = { controls: 0, counterexamples: 0 };

/** Tells of a run's steps on standard error until it ends. */
export async function showProgress(id: string): Promise<void> {
  inform(`Run ${id} has started.`);
  let seen = 0;
  const settled = new Set<string>();
  let [planned, done] = [NONE, NONE];
  for await (const { events } of followRun(id)) {
    for await (const link of streamLinks(id, events, seen)) {
      if (link.kind !== "draft.saved" && !SHOWN.has(link.kind)) continue;
      const { event } = entryOf(link);
      if (event.kind === "draft.saved") {
        const before = settled.size;
        for (const { provision } of event.settled) settled.add(provision.instanceId);
        if (settled.size > before) inform(`  [${settled.size}/${event.total}] ${describeEvent(event).sentence}`);
        continue;
      }
      if (event.kind === "trials.planned") [planned, done] = [event.counts, NONE];
      const trial = TRIALS[event.kind];
      if (trial) done = { ...done, [trial]: done[trial] + 1 };
      inform(`  ${trial ? `[${done[trial]}/${planned[trial]}] ` : ""}${describeEvent(event).sentence}`);
    }
    seen = events;
  }
}
