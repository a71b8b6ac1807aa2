import type { Imported } from "@/server/audit/imported";
import type { RunRecord } from "@/server/audit/run-record";
import { countLostEvidence } from "@/server/engine/pass-or-fail";
import type { StoredOutcome } from "../outcome";
import { verdictsIn } from "../result";

/** What the pipeline stored for this verification or gate, less the installed dependencies, which no trail records. */
export function outcomeOfImport(record: RunRecord, imported: Imported): StoredOutcome {
  const { project, epochs, gate, verdict } = record;
  const [first, final] = [epochs[0], epochs.at(-1)];
  const regressions = final?.regressions ?? [];
  return {
    class: "MIXED",
    standard: verdictsIn(record)[0]?.standard ?? null,
    implementation: gate ? null : (final?.implementation?.status ?? null),
    tally: verdict?.tally ?? null,
    regressions: regressions.length,
    lostEvidence: countLostEvidence(regressions),
    changedFiles: 0,
    ...(gate && { gate: { result: gate.result, changes: gate.changes.length, totals: gate.totals } }),
    judged:
      project && first && final
        ? {
            base: first.fingerprint,
            final: final.fingerprint,
            configDigest: project.configDigest,
            ...(!imported.trusted && { untrusted: true }),
          }
        : null,
    imported,
  };
}
