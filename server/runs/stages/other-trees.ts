import type { GatherOptions } from "@/server/engine/evidence/gather";
import { splitChange } from "@/server/engine/evidence/trees/split-change";
import { trialsFor } from "@/server/engine/evidence/trials/plan";
import { isSatisfied, type OtherTree, type Position } from "@/server/engine/verdict/position";
import { caught, InputError } from "@/server/platform/errors";
import { excerptSchema, refKey, type Excerpt } from "@/server/standards/provision-ref";
import { treeAt } from "../gate/base-commit";
import { listProposal } from "../proposals/list-proposal";
import type { RunLog } from "../run-log";
import { tryProvisions } from "../try-provisions";
import type { Judged } from "./judged-tree";
import type { Prepared } from "./prepare";
import { examineProposal, type ExaminedProposal } from "./proposal";

const excerptsOf = (positions: readonly Position[]): Excerpt[] => positions.map((each) => excerptSchema.parse(each));

/** By the old rules. */
async function positionsOn(
  { project, snapshot, copy, packet }: Prepared,
  tree: string,
  provisions: readonly Excerpt[],
  trials: GatherOptions["trials"],
): Promise<Position[]> {
  await copy.resetTo(tree);
  const bench = { snapshot, copy, tree, rules: project, set: packet?.set ?? null };
  const triedOf = await tryProvisions(bench, provisions, trials);
  return provisions.map((each) => triedOf(each).position);
}

/** The source at `commit`, with the baseline's tests, manifests and rules, as the judged tree has them. */
async function sourceAt({ project, snapshot: { store }, copy, baseline }: Prepared, commit: string): Promise<string> {
  const tree = await treeAt(store, baseline, commit);
  await copy.resetTo(tree);
  const { tests, manifests, rules } = await splitChange(copy, tree, await store.changes(baseline, tree), project);
  return store.treeWith(tree, [...tests, ...manifests, ...rules]);
}

/** Only a requirement that is in doubt needs its trials here. For the others it is enough to know whether they passed. */
async function examineBefore(
  prepared: Prepared,
  { judged, positions }: Judged,
  others: readonly OtherTree[],
): Promise<OtherTree | null> {
  const { project, baseline, since, mode, packet, watched } = prepared;
  const doubted = new Set(
    [...positions, ...others.flatMap((each) => each.positions)].filter((each) => !isSatisfied(each)).map(refKey),
  );
  // A package answers for what it names, and for the rest of its packet only where it made that worse.
  const added = since ? (packet?.set.constraints.filter(({ relation }) => relation !== null) ?? []) : [];
  const outside = new Set([...watched, ...added].map(refKey));
  const wanted = positions.filter((each) =>
    mode === "gate"
      ? each.modality === "SHALL" && each.applicability === "APPLICABLE"
      : outside.has(refKey(each)) && !isSatisfied(each),
  );
  if (wanted.length === 0) return null;
  const untried = judged.evidence.counterexamples.some(
    ({ provision, unaffected }) => unaffected && doubted.has(refKey(provision)),
  );
  const before = since ? await sourceAt(prepared, since) : baseline;
  const isSameTree = judged.tree === before && !untried;
  const trials = trialsFor(project.bindings, { whole: wanted.filter((each) => doubted.has(refKey(each))) });
  const found = isSameTree ? wanted : await positionsOn(prepared, before, excerptsOf(wanted), trials);
  return { tree: "BEFORE", fingerprint: before, positions: found };
}

/** A manifest can alter the program as well as its tests. With the tests as they were, the proposed tree shows that. */
async function examineRebuilt(
  prepared: Prepared,
  { judged, positions, fingerprint }: Judged,
  hasProposal: boolean,
): Promise<OtherTree | null> {
  const { tests, manifests, rules } = judged.reversals;
  const wanted = excerptsOf(positions.filter((each) => isSatisfied(each) && each.modality === "SHALL"));
  if (manifests.length === 0 || wanted.length === 0 || (hasProposal && tests.length + rules.length === 0)) return null;
  const tree = await prepared.snapshot.store.treeWith(fingerprint, [...tests, ...rules]);
  const trials = trialsFor(prepared.project.bindings, { whereAffected: wanted });
  return { tree: "REBUILT", fingerprint: tree, positions: await positionsOn(prepared, tree, wanted, trials) };
}

function withSuspicions({ other, evidence }: ExaminedProposal, { judged }: Judged): OtherTree {
  const [failedBefore, failing] = [judged.evidence, evidence].map(({ checks }) => {
    const failed = checks.filter(({ outcome, disqualified }) => outcome === "FAILED" && !disqualified);
    return new Set(failed.flatMap(({ provisions }) => provisions.map(refKey)));
  });
  const positions = other.positions.map((each) =>
    failing?.has(refKey(each)) && !failedBefore?.has(refKey(each)) ? { ...each, isSuspected: true } : each,
  );
  return { ...other, positions };
}

/** Examines those trees that differ from the judged one and can matter. The copy is left holding any of them. */
export async function examineOtherTrees(
  log: RunLog,
  prepared: Prepared,
  found: Judged,
): Promise<{ others: OtherTree[]; proposalFault: string | null }> {
  const others: OtherTree[] = [];
  const add = async (other: OtherTree | null): Promise<void> => {
    if (!other) return;
    others.push(other);
    await log.record([{ kind: "tree.examined", epoch: found.epoch, ...other }]);
  };
  let proposalFault: string | null = null;
  const proposing = prepared.mode === "base" ? Promise.resolve(null) : examineProposal(prepared, found);
  // A run has its verdict all the same. A gate cannot pass rules that it cannot read.
  const excuse = caught(InputError, ({ message }) => ((proposalFault = message), null));
  const proposal = await (prepared.mode === "gate" ? proposing : proposing.catch(excuse));
  const proposed = proposal && withSuspicions(proposal, found);
  await add(proposed);
  if (prepared.mode === "checkout")
    await listProposal(log, prepared, found, proposal && proposed && { ...proposal, ...proposed });
  await add(await examineRebuilt(prepared, found, others.length > 0));
  await add(await examineBefore(prepared, found, others));
  return { others, proposalFault };
}
