import type { RunEvent } from "@/server/audit/events";
import type { Subject } from "@/server/engine/evidence/plan-evidence";
import { decideApplicability } from "@/server/engine/packet/applicability";
import { joinAnswers, joinPackets, joinPrePasses } from "@/server/engine/packet/join-packets";
import { provisionsListed } from "@/server/engine/packet/lookup";
import type { ConstraintSet, ModelAnswer, Packet, PrePass } from "@/server/engine/packet/packet";
import { uniqueBy } from "@/server/platform/collections";
import type { LoadedProject } from "@/server/projects/load-project";
import { excerptOf, refKey, refTo, type Excerpt, type ProvisionRef } from "@/server/standards/provision-ref";
import type { RunLog } from "../run-log";
import { packetFor } from "../understand";
import type { Run } from "./begin";

export interface Findings {
  /** Of all the standards together. */
  prePass: PrePass;
  /** Null when the pre-pass was a lookup. */
  answer: ModelAnswer | null;
  /** For each inquiry. */
  parts: PrePass[];
}

/** Each standard has a pre-pass of its own. */
export async function findProvisions({ log, model, order, classification, inquiries }: Run): Promise<Findings> {
  const [parts, answers] = [new Array<PrePass>(), new Array<ModelAnswer>()];
  for (const { standard, named } of inquiries) {
    const inquiry = { standard, named, request: order.request, isQuestion: classification.class === "NORMATIVE" };
    const { prePass, answer } = model
      ? await (await import("@/server/coding/passes/pre-pass")).runPrePass(model("PREPASS"), inquiry)
      : { prePass: named, answer: null };
    parts.push(prePass);
    if (answer) answers.push(answer);
  }
  const [prePass, answer] = [joinPrePasses(parts), joinAnswers(answers)];
  const answered: RunEvent[] = answer ? [{ kind: "prepass.answered", answer }] : [];
  const cited = prePass.citations.map((citation): RunEvent => ({ kind: "provision.cited", citation }));
  await log.record([...answered, { kind: "prepass.finished", prePass }, ...cited]);
  return { prePass, answer, parts };
}

/** Null for a request that is in no standard's terms. */
export async function closePacket(run: Run): Promise<Packet | null> {
  const { log, project, inquiries } = run;
  if (inquiries.length === 0) return null;
  const { parts } = await findProvisions(run);
  await log.stage("PACKET");
  const packet = joinPackets(
    inquiries.map((inquiry, index) => packetFor(project, inquiry, parts[index] ?? inquiry.named)),
  );
  if (!packet) return null;
  await log.record([
    ...packet.additions.map((addition) => ({ kind: "provision.added" as const, addition })),
    ...packet.context.map((context) => ({ kind: "reference.noted" as const, context })),
    ...packet.decisions.map((decision) => ({ kind: "applicability.decided" as const, decision })),
    { kind: "packet.built", set: packet.set },
  ]);
  return packet;
}

export function subjectsOf({ standards }: LoadedProject, refs: readonly ProvisionRef[]): Subject[] {
  return refs.flatMap((ref) => {
    const provision = standards.find(({ id }) => id === ref.standard.id)?.provision(ref.instanceId);
    return provision ? [{ ref, provision }] : [];
  });
}

/** The regression watch: requirements outside the packet that have a check or a symbol bound to them, less `unwatched`. */
export async function setWatch(
  log: RunLog,
  project: LoadedProject,
  set: ConstraintSet | null,
  unwatched: readonly string[] = [],
): Promise<Excerpt[]> {
  const { bindings } = project;
  const others = project.standards.flatMap((standard) =>
    unwatched.flatMap((name) => provisionsListed(name, standard)).map((provision) => refTo(standard, provision)),
  );
  const skipped = new Set([...(set?.constraints ?? []), ...others].map(refKey));
  const bound = bindings.all.flatMap(({ kind, provisions }) =>
    kind === "check" || kind === "symbol" ? provisions : [],
  );
  const outside = uniqueBy(bound, refKey).filter((ref) => {
    const { applicability, basis } = decideApplicability(ref, bindings);
    return !skipped.has(refKey(ref)) && applicability !== "NOT_APPLICABLE" && basis !== "CONTRADICTORY_DECLARATIONS";
  });
  const provisions = subjectsOf(project, outside)
    .filter(({ provision }) => provision.modality === "SHALL")
    .map(({ ref, provision }) => excerptOf(ref.standard, provision));
  if (provisions.length > 0) await log.record([{ kind: "watch.set", provisions }]);
  return provisions;
}
