import { runProjectCommand } from "@/server/engine/evidence/implementation";
import { runChecks } from "@/server/engine/evidence/run-checks";
import { isAccepted } from "@/server/engine/evidence/taint";
import { checkVote } from "@/server/engine/verdict/weigh";
import { refKey } from "@/server/standards/provision-ref";
import type { RunLog } from "../run-log";
import type { Examination } from "./examine";
import type { Prepared } from "./prepare";

/**
 * Runs the packet's passing checks on the source as it was, and returns those that failed there: such a check is
 * shown to tell right from wrong. It comes after the judgement, and decides nothing.
 */
export async function findChecksThatFailedBefore(
  log: RunLog,
  { snapshot, plan, packet, accepted }: Prepared,
  final: Examination,
): Promise<string[]> {
  const inPacket = new Set(packet?.set.constraints.map(refKey));
  const passed = new Set(
    final.evidence.checks
      .filter((check) => checkVote(check) === "SATISFIED" && check.provisions.some((ref) => inPacket.has(refKey(ref))))
      .map(({ checkId }) => checkId),
  );
  if (final.changes.length === 0 || passed.size === 0) return [];
  const checks = plan.checks.filter(({ binding }) => passed.has(binding.entry.id));

  await log.stage("BASELINE");
  // An accepted test is tried against the old source.
  const tests = final.changes.filter(
    (change) =>
      isAccepted(change, accepted) && checks.some(({ isInput }) => isInput(snapshot.subfolder.inProject(change.path))),
  );
  const copy = await snapshot.openCopy(await snapshot.store.treeWith(snapshot.fingerprint, tests));
  for (const planned of plan.commands.filter(({ purpose }) => purpose === "build")) {
    // A check that fails for want of a build has told nothing apart.
    if ((await runProjectCommand(copy, planned)).outcome !== "PASSED") return [];
  }
  const turned: string[] = [];
  for await (const results of runChecks(
    copy,
    checks.map(({ binding }) => ({ binding, taint: null })),
  )) {
    await log.record(results.map((result) => ({ kind: "baseline.ran", result })));
    turned.push(
      ...results.flatMap(({ checkId, outcome, disqualified }) =>
        outcome === "FAILED" && !disqualified ? checkId : [],
      ),
    );
  }
  return turned;
}
