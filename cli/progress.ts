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
]);
const SHOWN_OF_DEMONSTRATION: ReadonlySet<string> = new Set<AuditEvent["kind"]>([
  "model.chosen",
  "task.started",
  "draft.saved",
  "demonstration.halted",
  "stage.started",
]);

const TRIALS: Partial<Record<AuditEvent["kind"], keyof TrialCounts>> = {
  "control.ran": "controls",
  "counterexample.tried": "counterexamples",
};
const NONE: TrialCounts = { controls: 0, counterexamples: 0 };

/** The line for an event, if it is worth one. It may keep count. */
type Teller = (event: AuditEvent, sentence: string) => string | null;

function trialCounter(): Teller {
  let [planned, done] = [NONE, NONE];
  return (event, sentence) => {
    if (event.kind === "trials.planned") [planned, done] = [event.counts, NONE];
    const trial = TRIALS[event.kind];
    if (!trial) return sentence;
    done = { ...done, [trial]: done[trial] + 1 };
    return `[${done[trial]}/${planned[trial]}] ${sentence}`;
  };
}

function requirementCounter(): Teller {
  const settled = new Set<string>();
  return (event, sentence) => {
    if (event.kind === "stage.started") return event.stage === "EVIDENCE" ? "Onus examines the whole proposal." : null;
    if (event.kind !== "draft.saved") return sentence;
    const before = settled.size;
    for (const { provision } of event.settled) settled.add(provision.instanceId);
    return settled.size > before ? `[${settled.size}/${event.total}] ${sentence}` : null;
  };
}

/** Tells of a run's steps on standard error until it ends. A demonstration has too many to show each check. */
export async function showProgress(id: string, isDemonstration: boolean): Promise<void> {
  inform(`Run ${id} has started.`);
  const [shown, tell] = isDemonstration ? [SHOWN_OF_DEMONSTRATION, requirementCounter()] : [SHOWN, trialCounter()];
  let seen = 0;
  for await (const { events } of followRun(id)) {
    for await (const link of streamLinks(id, events, seen)) {
      if (!shown.has(link.kind)) continue;
      const { event } = entryOf(link);
      const line = tell(event, describeEvent(event).sentence);
      if (line) inform(`  ${line}`);
    }
    seen = events;
  }
}
