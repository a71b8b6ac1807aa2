import type { RunEvent } from "@/server/audit/events";
import type { TestsRestored } from "@/server/audit/gate-events";
import { filesThatMayExit } from "@/server/engine/evidence/early-exit";
import type { GatheredEvidence } from "@/server/engine/evidence/evidence";
import { gatherEvidence, type EvidenceListener } from "@/server/engine/evidence/gather";
import { isAccepted } from "@/server/engine/evidence/taint";
import { splitChange, type Reversals } from "@/server/engine/evidence/trees/split-change";
import { buildErrorsIn } from "@/server/engine/evidence/trials/hollow/build-failure";
import { trialsFor } from "@/server/engine/evidence/trials/plan";
import type { Position } from "@/server/engine/verdict/position";
import { uniqueBy } from "@/server/platform/collections";
import type { FileChange } from "@/server/platform/git/file-change";
import { filesWithEditedRules } from "@/server/projects/annotations/edits";
import { heedsAnnotations } from "@/server/projects/config/config";
import type { RunLog } from "../run-log";
import type { Prepared } from "./prepare";
import type { Epoch } from "./source";

/** The new source with the old tests, manifests and rules, and what was found on it. */
export interface JudgedTree {
  tree: string;
  evidence: GatheredEvidence;
  /** From the tree before the change to the final one. */
  changes: FileChange[];
  /** What the project's own build and tests must vouch for: the epoch's changes, and an agent's edits of the checkout. */
  made: FileChange[];
  /** Those that were made. */
  reversals: Reversals;
  restored: TestsRestored | null;
  /** Those that were taken from the change, since the old ones could not build its source. */
  newManifests: string[];
  escapingLinks: string[];
  /** Files whose test annotations or exceptions the change edits. */
  annotated: string[];
}

/** An epoch, and where its provisions stand on the judged tree. */
export interface Judged extends Epoch {
  judged: JudgedTree;
  positions: Position[];
}

type Recorder = (events: RunEvent[]) => Promise<void>;

function listenerOf(record: Recorder, { plan }: Prepared, epoch: number, hearsCommands: boolean): EvidenceListener {
  const bound = new Map(plan.checks.map(({ binding }) => [binding.entry.id, binding.provisions]));
  return {
    predicates: (results) => record(results.map((result) => ({ kind: "predicate.evaluated", epoch, result }))),
    command: (result) => record(hearsCommands ? [{ kind: "command.ran", epoch, result }] : []),
    checks: (results) => record(results.map((result) => ({ kind: "check.ran", epoch, result }))),
    trialsPlanned: (counts) => record([{ kind: "trials.planned", epoch, counts }]),
    controls: (results) =>
      record(
        results.map((result) => ({ kind: "control.ran", epoch, result, provisions: bound.get(result.checkId) ?? [] })),
      ),
    counterexample: (result) => record([{ kind: "counterexample.tried", epoch, result }]),
  };
}

function couldNotBuild({ commands, checks }: GatheredEvidence): boolean {
  const unpassed = checks.filter(({ outcome }) => outcome !== "PASSED");
  const outputs = checks.flatMap(({ command, run }) =>
    run?.output && unpassed.some((each) => each.command === command) ? run.output : [],
  );
  return (
    commands.some(({ purpose, outcome }) => purpose === "build" && outcome !== "PASSED") ||
    outputs.some((each) => buildErrorsIn(each, []).length > 0)
  );
}

type Change = Pick<JudgedTree, "changes" | "made" | "reversals" | "newManifests" | "escapingLinks" | "annotated">;

async function examineWith(record: Recorder, prepared: Prepared, source: Epoch, change: Change): Promise<JudgedTree> {
  const { snapshot, copy, plan, packet, watched, baseline, mode, accepted } = prepared;
  const [{ store }, { tests, manifests, rules, lostTests }] = [snapshot, change.reversals];
  const undone = [...tests, ...manifests, ...rules];
  const tree = undone.length > 0 ? await store.treeWith(source.fingerprint, undone) : source.fingerprint;
  const pathsOf = (some: readonly FileChange[]): string[] => some.map(({ path }) => path);
  const annotated = change.annotated.filter((path) => !pathsOf(undone).includes(path));
  const restored =
    undone.length + annotated.length === 0
      ? null
      : {
          tree,
          restored: pathsOf(undone.filter(({ after }) => after)),
          leftOut: pathsOf(undone.filter(({ after }) => !after)),
          ...(annotated.length > 0 && { annotated }),
        };
  if (restored) {
    await copy.resetTo(tree);
    await record([{ kind: "tests.restored", epoch: source.epoch, ...restored }]);
  }

  const changes = restored ? await store.changes(baseline, tree) : change.changes;
  const settled = new Set(pathsOf(change.changes.filter((each) => isAccepted(each, accepted))));
  const open = changes.filter(({ path }) => !settled.has(path));
  const named = (paths: readonly string[]): string[] => paths.map((path) => copy.subfolder.inProject(path));
  const suspect = {
    changedPaths: named(pathsOf(open.filter(({ path }) => !change.newManifests.includes(path)))),
    mayExit: plan.checks.length > 0 ? named(await filesThatMayExit(store, [baseline, tree], open)) : [],
    lostTests: named(lostTests),
    escapingLinks: change.escapingLinks,
  };
  const constraints = packet?.set.constraints ?? [];
  const trials = trialsFor(plan.bindings, {
    whole: mode === "gate" ? [] : constraints,
    // Outside the packet, only what the change may have made worse is looked for.
    whereAffected: mode === "gate" ? constraints : changes.length > 0 ? watched : [],
    changedPaths: named(pathsOf(changes)),
  });
  const validate = !restored && change.made.length > 0;
  const listener = listenerOf(record, prepared, source.epoch, !restored || change.made.length === 0);
  const evidence = await gatherEvidence({
    snapshot,
    copy,
    tree,
    plan,
    trials,
    changes,
    suspect,
    select: mode === "gate",
    validate,
    listener,
  });
  return { ...change, tree, evidence, restored };
}

/** The copy must hold the epoch's source, and is left holding the judged tree. */
export async function examineJudgedTree(log: RunLog, prepared: Prepared, source: Epoch): Promise<JudgedTree> {
  const { snapshot, copy, plan, baseline, edits, accepted } = prepared;
  const changes =
    baseline === snapshot.fingerprint ? source.changes : await snapshot.store.changes(baseline, source.fingerprint);
  const open = changes.filter((each) => !isAccepted(each, accepted));
  const reversals = await splitChange(copy, source.fingerprint, open, {
    config: plan.config,
    included: prepared.project.included,
  });
  const made = uniqueBy([...source.changes, ...edits], ({ path }) => path);
  // New settings may turn annotations on.
  const mayRule = heedsAnnotations(plan.config) || reversals.rules.length > 0;
  const annotated = mayRule ? await filesWithEditedRules(copy, open, plan.config) : [];
  const escapingLinks = await copy.escapingLinks(changes);
  const change = { changes, made, reversals, newManifests: [], escapingLinks, annotated };
  const record: Recorder = (events) => log.record(events);
  if (reversals.manifests.length === 0) return examineWith(record, prepared, source, change);

  // New source may need a new dependency or a new file in its build. The control then guards against the new manifest.
  const held: RunEvent[][] = [];
  const first = await examineWith((events) => Promise.resolve(void held.push(events)), prepared, source, change);
  if (first.tree === baseline || !couldNotBuild(first.evidence)) {
    await record(held.flat());
    return first;
  }
  const newManifests = reversals.manifests.map(({ path }) => path);
  await record([{ kind: "manifests.taken", epoch: source.epoch, files: newManifests }]);
  await copy.resetTo(source.fingerprint);
  return examineWith(record, prepared, source, { ...change, newManifests, reversals: { ...reversals, manifests: [] } });
}
