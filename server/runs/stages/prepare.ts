import type { Start } from "@/server/audit/start";
import { planEvidence, type EvidencePlan } from "@/server/engine/evidence/plan-evidence";
import type { Acceptance } from "@/server/engine/evidence/taint";
import type { Packet } from "@/server/engine/packet/packet";
import { sha256 } from "@/server/platform/digest";
import type { FileChange } from "@/server/platform/git/file-change";
import type { LoadedProject } from "@/server/projects/load-project";
import { snapshotOf } from "@/server/projects/snapshot";
import type { Excerpt } from "@/server/standards/provision-ref";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import { treeOfCommit } from "../gate/commit-tree";
import { restoreStart } from "../gate/start-tree";
import type { RunLog } from "../run-log";
import type { Run } from "./begin";
import { closePacket, setWatch, subjectsOf } from "./packet";
import { openFirstEpoch, type Epoch } from "./source";

interface Provisions {
  /** Null for a request that is not in a standard's terms. */
  packet: Packet | null;
  watched: Excerpt[];
}

/** A private copy that is ready for a change, and what its source will be held against. */
export interface Prepared extends Provisions {
  project: LoadedProject;
  plan: EvidencePlan;
  snapshot: SourceSnapshot;
  copy: PrivateCopy;
  first: Epoch;
  /** The tree before the change: the checkout, or a base commit or an agent's start, to which the checkout is a change. */
  baseline: string;
  /** What an agent has done to the checkout since its start. */
  edits: FileChange[];
  /** `base` wants a verdict by the base's rules, and no proposal. `gate` wants every difference, and no verdict. */
  mode: "checkout" | "base" | "gate";
  accepted: readonly Acceptance[];
  /** For a review: the commit at which the work began. Its source, and not the baseline's, shows what the work made worse. */
  since?: string;
}

export async function takeSnapshot({ log, project, folder, order: { at } }: Run): Promise<SourceSnapshot> {
  await log.stage("COPY");
  const checkout = await snapshotOf(project, project.config, { folder, signal: log.signal });
  if (!at) return checkout;
  return checkout.movedTo(at.commit, await treeOfCommit(checkout.store, checkout.fingerprint, at.commit));
}

/** The provisions in play: the packet, and those that are watched for regressions, less `unwatched`. */
async function chooseProvisions(run: Run, unwatched?: readonly string[]): Promise<Provisions> {
  const packet = await closePacket(run);
  return { packet, watched: await setWatch(run.log, run.project, packet?.set ?? null, unwatched) };
}

/** How the evidence will be taken, drawn up from the tree that `copy` holds. */
function planFor({ project }: Run, { packet, watched }: Provisions, copy: PrivateCopy): Promise<EvidencePlan> {
  const subjects = subjectsOf(project, [...(packet?.set.constraints ?? []), ...watched]);
  return planEvidence(copy, project.config, project.bindings, subjects);
}

/** What a run takes the checkout for a change from. */
type Origin = Pick<Prepared, "baseline" | "mode" | "edits" | "accepted">;

export async function prepareFrom(
  run: Run,
  originIn: (snapshot: SourceSnapshot) => Promise<Origin>,
  unwatched?: readonly string[],
): Promise<Prepared> {
  const provisions = await chooseProvisions(run, unwatched);
  const snapshot = await takeSnapshot(run);
  const origin = await originIn(snapshot);
  const copy = await snapshot.openCopy(origin.baseline);
  const plan = await planFor(run, provisions, copy);
  if (origin.baseline !== snapshot.fingerprint) await copy.resetTo(snapshot.fingerprint);
  const first = await openFirstEpoch(run.log, snapshot.fingerprint);
  return { ...provisions, ...origin, project: run.project, plan, snapshot, copy, first };
}

/** An agent's edits are in no epoch's diff, since the checkout has them already. */
async function recordEdits(
  log: RunLog,
  { store, fingerprint: checkout }: SourceSnapshot,
  start: Start,
): Promise<Pick<Origin, "baseline" | "edits">> {
  const baseline = await restoreStart(store, start, checkout);
  const [changes, diff] = await Promise.all([store.changes(baseline, checkout), store.diff(baseline, checkout)]);
  const edits = { changes, diffDigest: sha256(diff) };
  await log.record([{ kind: "base.taken", ref: "the start", commit: baseline, checkout, edits }], [diff]);
  return { baseline, edits: changes };
}

export function prepare(run: Run, unwatched?: readonly string[]): Promise<Prepared> {
  const { start, accepted = [] } = run.order;
  const originIn = async (snapshot: SourceSnapshot): Promise<Origin> => ({
    ...(start ? await recordEdits(run.log, snapshot, start) : { baseline: snapshot.fingerprint, edits: [] }),
    mode: "checkout",
    accepted,
  });
  return prepareFrom(run, originIn, unwatched);
}
