import { planEvidence } from "@/server/engine/evidence/gather";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { SourceSnapshot } from "@/server/workspace/source-snapshot";
import type { Run } from "./begin";
import type { Criteria } from "./examine";
import { closePacket, findProvisions, setWatch, subjectsOf } from "./packet";
import { openFirstEpoch, type Epoch } from "./source";

/** A private copy that is ready for a change, and what its source will be held against. */
export interface Prepared extends Criteria {
  snapshot: SourceSnapshot;
  copy: PrivateCopy;
  first: Epoch;
}

export async function takeSnapshot({ log, project, folder }: Run): Promise<SourceSnapshot> {
  await log.stage("COPY");
  const { ignored_dependencies: ignoredDependencies, sandbox } = project.config;
  return SourceSnapshot.take({
    projectRoot: project.repository,
    folder,
    ignoredDependencies,
    sandbox,
    signal: log.signal,
  });
}

/** The provisions in play: the packet, and those that are watched for regressions, less `unwatched`. */
export async function chooseProvisions(run: Run, unwatched?: readonly string[]): Promise<Omit<Criteria, "plan">> {
  const { log, project, subject } = run;
  const packet =
    subject && (await closePacket(log, project, subject.standard, (await findProvisions(run, subject)).prePass));
  return { packet, watched: await setWatch(log, project, packet?.set ?? null, unwatched) };
}

/** How the evidence will be taken, drawn up from the tree that `copy` holds. */
export function planFor(
  { project, order }: Run,
  { packet, watched }: Omit<Criteria, "plan">,
  copy: PrivateCopy,
): Promise<Criteria["plan"]> {
  const judged = packet?.set.constraints ?? [];
  const subjects = subjectsOf(project, [...judged, ...watched]);
  return planEvidence(copy, project.config, project.bindings, { subjects, judged }, order.accepted);
}

export async function prepare(run: Run, unwatched?: readonly string[]): Promise<Prepared> {
  const provisions = await chooseProvisions(run, unwatched);
  const snapshot = await takeSnapshot(run);
  const copy = await snapshot.openCopy();
  const plan = await planFor(run, provisions, copy);
  return { ...provisions, plan, snapshot, copy, first: await openFirstEpoch(run.log, snapshot.fingerprint) };
}
