import type { Order } from "@/server/audit/events";
import { applyGivenPatch } from "@/server/coding/coder";
import { loadArtifact } from "@/server/db/artifacts";
import { planEvidence } from "@/server/evidence/gather";
import type { ConstraintSet } from "@/server/packet/packet";
import { Workspace } from "@/server/workspace/workspace";
import type { Conclusion } from "./close-run";
import type { RunLog } from "./run-log";
import { concludeChange, concludeQuestion } from "./stages/conclude";
import { examine } from "./stages/examine";
import { closePacket, recordPrePass, setWatch, subjectsOf } from "./stages/packet";
import { readProject } from "./stages/read-project";
import { fixSource, openFirstEpoch } from "./stages/source";
import { understand } from "./understand";

export interface Job {
  order: Order;
  projectRoot: string;
  /** Where the private copy goes. */
  folder: string;
}

/** From a request to a verdict. */
export async function runPipeline(log: RunLog, { order, projectRoot, folder }: Job): Promise<Conclusion> {
  await log.stage("PREPASS");
  const project = await readProject(log, projectRoot);
  const { classification, subject } = understand(order, project);
  await log.record([{ kind: "request.classified", ...classification }]);

  let set: ConstraintSet | null = null;
  if (subject) {
    await recordPrePass(log, subject.named);
    if (classification.class === "NORMATIVE") return concludeQuestion(subject.standard, subject.named);
    set = await closePacket(log, project, subject.standard, subject.named);
  }
  const watched = await setWatch(log, project, set);

  await log.stage("COPY");
  const { config, bindings } = project;
  const workspace = await Workspace.open({
    projectRoot,
    folder,
    ignoredDependencies: config.ignored_dependencies,
    signal: log.signal,
  });
  const plan = await planEvidence(
    workspace,
    config,
    bindings,
    subjectsOf(project, [...(set?.constraints ?? []), ...watched]),
  );
  const bench = { workspace, plan, set, watched };
  let source = await openFirstEpoch(log, workspace);

  if (order.coder.kind !== "none") {
    await log.stage("CHANGE");
    await applyGivenPatch(workspace, await loadArtifact(order.coder.digest));
    source = await fixSource(log, workspace, source);
  }
  const final = await examine(log, bench, source);

  await log.stage("VERDICT");
  return concludeChange({ project, classification, bench, final });
}
