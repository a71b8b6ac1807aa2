import { planEvidence, type EvidencePlan } from "@/server/engine/evidence/plan-evidence";
import type { Acceptance } from "@/server/engine/evidence/taint";
import type { Packet } from "@/server/engine/packet/packet";
import type { LoadedProject } from "@/server/projects/load-project";
import { snapshotOf } from "@/server/projects/snapshot";
import type { Excerpt } from "@/server/standards/provision-ref";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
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
  /** The tree before the change: the checkout, or a base commit to which the checkout is the change. */
  baseline: string;
  /** `base` wants a verdict by the base's rules, and no proposal. `gate` wants every difference, and no verdict. */
  mode: "checkout" | "base" | "gate";
  accepted: readonly Acceptance[];
}

export async function takeSnapshot({ log, project, folder }: Run): Promise<SourceSnapshot> {
  await log.stage("COPY");
  return snapshotOf(project, project.config, { folder, signal: log.signal });
}

/** The provisions in play: the packet, and those that are watched for regressions, less `unwatched`. */
export async function chooseProvisions(run: Run, unwatched?: readonly string[]): Promise<Provisions> {
  const packet = await closePacket(run);
  return { packet, watched: await setWatch(run.log, run.project, packet?.set ?? null, unwatched) };
}

/** How the evidence will be taken, drawn up from the tree that `copy` holds. */
export function planFor({ project }: Run, { packet, watched }: Provisions, copy: PrivateCopy): Promise<EvidencePlan> {
  const subjects = subjectsOf(project, [...(packet?.set.constraints ?? []), ...watched]);
  return planEvidence(copy, project.config, project.bindings, subjects);
}

export async function prepare(run: Run, unwatched?: readonly string[]): Promise<Prepared> {
  const {
    project,
    order: { accepted = [] },
  } = run;
  const provisions = await chooseProvisions(run, unwatched);
  const snapshot = await takeSnapshot(run);
  const copy = await snapshot.openCopy();
  const plan = await planFor(run, provisions, copy);
  const first = await openFirstEpoch(run.log, snapshot.fingerprint);
  return {
    ...provisions,
    project,
    plan,
    snapshot,
    copy,
    first,
    baseline: snapshot.fingerprint,
    mode: "checkout",
    accepted,
  };
}
