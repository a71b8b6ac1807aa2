import type { Order } from "@/server/audit/events";
import { takesBrief } from "@/server/coding/coder";
import { planEvidence } from "@/server/evidence/gather";
import type { Packet } from "@/server/packet/packet";
import { Workspace } from "@/server/workspace/workspace";
import { openGate } from "./base/gate";
import type { Conclusion } from "./close-run";
import type { RunLog } from "./run-log";
import { findTurnedChecks } from "./stages/baseline";
import { makeChange, takeGivenChange } from "./stages/change";
import { engageCoder } from "./stages/coder";
import { concludeChange, concludeGeneral, concludeQuestion } from "./stages/conclude";
import { openModel } from "./stages/model";
import { closePacket, setWatch, subjectsOf } from "./stages/packet";
import { askForAdvice } from "./stages/post-check";
import { findProvisions } from "./stages/pre-pass";
import { readProject } from "./stages/read-project";
import { openFirstEpoch } from "./stages/source";
import { understand } from "./understand";

export interface Job {
  order: Order;
  projectRoot: string;
  /** Where the private copy goes. */
  folder: string;
}

/** From a request to a verdict. */
export async function runPipeline(log: RunLog, { order, projectRoot, folder }: Job): Promise<Conclusion> {
  const { request, coder: choice } = order;
  await log.stage("PREPASS");
  const project = await readProject(log, projectRoot, order.base);
  const understanding = understand(order, project);
  const { classification, subject } = understanding;
  await log.record([{ kind: "request.classified", ...classification }]);
  const model = await openModel(log, order, project, understanding);

  let packet: Packet | null = null;
  if (subject) {
    const isQuestion = classification.class === "NORMATIVE";
    const findings = await findProvisions(log, model, { ...subject, request, isQuestion });
    if (isQuestion) return concludeQuestion(subject.standard, findings);
    packet = await closePacket(log, project, subject.standard, findings.prePass);
  }
  const set = packet?.set ?? null;
  const readOnly = classification.class === "GENERAL";
  const watched = readOnly ? [] : await setWatch(log, project, set, order.review?.elsewhere);

  await log.stage("COPY");
  const { config, bindings } = project;
  const workspace = await Workspace.open({
    projectRoot,
    folder,
    ignoredDependencies: config.ignored_dependencies,
    sandbox: config.sandbox,
    signal: log.signal,
  });
  const subjects = subjectsOf(project, [...(set?.constraints ?? []), ...watched]);
  const gate = order.base && (await openGate(log, workspace, project, subjects, order.base));
  const plan = gate?.plan ?? (await planEvidence(workspace, config, bindings, subjects, order.accepted));
  const bench = { workspace, set, watched, plan };
  const first = await openFirstEpoch(log, gate?.fingerprint ?? workspace.base);

  const assignment = { objective: request, set, project, workspace, model, readOnly };
  const coder = takesBrief(choice) ? await engageCoder(log, { ...assignment, choice }) : null;
  if (coder && readOnly) {
    await log.stage("READING");
    return concludeGeneral(await coder());
  }
  const work = await (coder ? makeChange(log, bench, first, coder) : takeGivenChange(log, bench, first, choice));
  if (model) await askForAdvice(log, model, { project, request, bench, final: work.final });
  const turned = config.compare_with_base ? await findTurnedChecks(log, bench, work.final) : [];

  await log.stage("VERDICT");
  return concludeChange({ project, classification, bench, packet, turned, taken: gate?.taken, ...work });
}
