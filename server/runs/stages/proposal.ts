import { isDeepStrictEqual } from "node:util";
import { PIPELINE_ACTOR } from "@/server/audit/trail";
import type { GatheredEvidence } from "@/server/engine/evidence/evidence";
import { gatherEvidence, UNHEARD } from "@/server/engine/evidence/gather";
import { planEvidence } from "@/server/engine/evidence/plan-evidence";
import { NOTHING_SUSPECT } from "@/server/engine/evidence/taint";
import { checksOn, trialsFor, type Challenge } from "@/server/engine/evidence/trials/plan";
import { editOf } from "@/server/engine/evidence/trials/results";
import { isSatisfied, positionsOf, type OtherTree, type Position } from "@/server/engine/verdict/position";
import { isSameEdit, keepsChecks, weakeningsOf } from "@/server/engine/verdict/weakenings";
import { groupBy, uniqueBy } from "@/server/platform/collections";
import { InputError } from "@/server/platform/errors";
import { Bindings, type BindingOf } from "@/server/projects/config/bindings";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { loadProjectToJudge, type LoadedProject } from "@/server/projects/load-project";
import { excerptOf, refKey, type Excerpt, type ProvisionRef } from "@/server/standards/provision-ref";
import { rulesOfTree } from "../gate/proposed-settings";
import type { Judged } from "./judged-tree";
import { subjectsOf } from "./packet";
import type { Prepared } from "./prepare";

/** Sets an old check's result apart from that of its successor. */
const FORMER = "before: ";

async function proposedRules(
  { project, snapshot: { store }, copy: { subfolder }, mode }: Prepared,
  { judged, fingerprint }: Judged,
): Promise<LoadedProject> {
  const { rules } = judged.reversals;
  if (rules.length + judged.annotated.length === 0) return project;
  if (rules.length > 0 && mode === "gate") return loadProjectToJudge(project, PIPELINE_ACTOR);
  if (rules.some(({ path, before }) => path !== subfolder.inRepository(CONFIG_FILE) || !before))
    throw new InputError(`It deletes ${CONFIG_FILE}, or edits a standard or its corrections.`);
  return rulesOfTree(project, store, fingerprint);
}

/** The old counterexamples are tried too, so that to remove one does not make up for a test that misses it. */
function withOldCounterexamples(old: Bindings, now: Bindings): Bindings {
  const removed = old.all
    .filter((binding) => binding.kind === "counterexample")
    .filter(({ provisions, entry }) =>
      provisions.some((ref) => !now.on(ref, "counterexample").some((each) => isSameEdit(each.entry, entry))),
    );
  return new Bindings([...now.all, ...removed], now.problems);
}

/** The old checks of provisions that have only gained tests. They show whether it is the new ones that fail. */
function formerChecks(provisions: readonly ProvisionRef[], old: Bindings, now: Bindings): BindingOf<"check">[] {
  return provisions.flatMap((provision, index) => {
    const [before, after] = [checksOn(provision, old), checksOn(provision, now)];
    if (!keepsChecks(before, after)) return [];
    return before.map((check) => ({
      kind: "check",
      index,
      provisions: [provision],
      entry: { ...check, id: `${FORMER}${index} ${check.id}` },
    }));
  });
}

function only(
  evidence: GatheredEvidence,
  former: boolean,
  isKept: (each: Pick<Challenge, "provision" | "edit">) => boolean,
): GatheredEvidence {
  const checks = evidence.checks.filter(({ checkId }) => checkId.startsWith(FORMER) === former);
  return { ...evidence, checks, counterexamples: evidence.counterexamples.filter(isKept) };
}

export interface ExaminedProposal {
  other: OtherTree;
  /** The project as the proposed tree would govern it. */
  rules: LoadedProject;
  /** What the proposed checks gave, and every counterexample that was tried, old or new. */
  evidence: GatheredEvidence;
}

/** What would hold with the change's own tests, manifests and rules. Null where that is the judged tree. */
export async function examineProposal(prepared: Prepared, found: Judged): Promise<ExaminedProposal | null> {
  const [{ project, snapshot, copy, packet }, { judged, fingerprint: tree }] = [prepared, found];
  if (!judged.restored && !judged.evidence.checks.some(({ awaitsReview }) => awaitsReview?.length)) return null;
  const rules = await proposedRules(prepared, found);
  const [old, now] = [project.bindings, rules.bindings];
  const bound = now.all.flatMap(({ kind, provisions }) =>
    kind === "declaration" && prepared.mode !== "gate" ? [] : provisions,
  );
  const subjects = subjectsOf(rules, uniqueBy([...found.positions, ...bound], refKey)).map(({ ref, provision }) => {
    const standard = rules.standards.find(({ id }) => id === ref.standard.id) ?? ref.standard;
    return { ref: excerptOf(standard, provision), provision };
  });
  if (subjects.length === 0 && found.positions.length === 0) return null;
  const provisions: Excerpt[] = subjects.map(({ ref }) => ref);

  const evidenceOn = (ref: ProvisionRef, bindings: Bindings): unknown => [
    checksOn(ref, bindings),
    bindings.on(ref, "counterexample").map(({ entry }) => editOf(entry)),
  ];
  const rebound = provisions.filter((ref) => !isDeepStrictEqual(evidenceOn(ref, old), evidenceOn(ref, now)));
  const { tests, manifests } = judged.reversals;
  const challenged = withOldCounterexamples(old, now);
  const trials = trialsFor(challenged, {
    whole: tests.length + manifests.length > 0 ? provisions : rebound,
    whereAffected: provisions,
    changedPaths: judged.changes.map(({ path }) => copy.subfolder.inProject(path)),
  });
  const former = formerChecks(rebound, old, now);
  trials.checks.push(...former.map(({ entry }) => entry));

  await copy.resetTo(tree);
  const plan = await planEvidence(copy, rules.config, new Bindings([...now.all, ...former], []), subjects);
  const suspect = { ...NOTHING_SUSPECT, escapingLinks: judged.escapingLinks };
  const evidence = await gatherEvidence({
    snapshot,
    copy,
    tree,
    plan,
    trials,
    changes: judged.changes,
    suspect,
    select: true,
    validate: false,
    listener: UNHEARD,
  });

  const rulebook = { bindings: now, set: packet?.set ?? null };
  const isOld = ({ provision, edit }: Pick<Challenge, "provision" | "edit">): boolean =>
    old.on(provision, "counterexample").some(({ entry }) => isSameEdit(entry, edit));
  const retained = new Set(former.flatMap((each) => each.provisions).map(refKey));
  const byOldEvidence = positionsOf(
    rebound.filter((ref) => retained.has(refKey(ref))),
    rulebook,
    only(evidence, true, isOld),
  );
  const holding = new Set(byOldEvidence.filter(isSatisfied).map(refKey));
  const tried = groupBy(evidence.counterexamples, ({ provision }) => refKey(provision));
  const proposed = only(evidence, false, () => true);
  const positions = positionsOf(provisions, rulebook, proposed).map((position): Position => {
    const weakenings = weakeningsOf(position, [old, now], tried.get(refKey(position)) ?? []);
    const isExposed = !isSatisfied(position) && holding.has(refKey(position));
    return { ...position, ...(weakenings.length > 0 && { weakenings }), ...(isExposed && { isExposed }) };
  });
  return { other: { tree: "PROPOSED", fingerprint: tree, positions }, rules, evidence: proposed };
}
