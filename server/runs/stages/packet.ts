import type { Subject } from "@/server/engine/evidence/gather";
import { decideApplicability } from "@/server/engine/packet/applicability";
import { buildPacket } from "@/server/engine/packet/build-packet";
import { provisionsListed } from "@/server/engine/packet/lookup";
import type { ConstraintSet, Packet, PrePass } from "@/server/engine/packet/packet";
import { uniqueBy } from "@/server/platform/collections";
import type { LoadedProject } from "@/server/projects/load-project";
import { excerptOf, refKey, refTo, type Excerpt, type ProvisionRef } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import type { RunLog } from "../run-log";

export async function closePacket(
  log: RunLog,
  project: LoadedProject,
  standard: Standard,
  prePass: PrePass,
): Promise<Packet> {
  await log.stage("PACKET");
  const packet = buildPacket({ standard, prePass, bindings: project.bindings, limits: project.config.closure });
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
  const bound = bindings.all.flatMap(({ kind, provisions }) => (kind === "declaration" ? [] : provisions));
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
