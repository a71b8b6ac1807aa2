import { gatherEvidence, UNHEARD, type GatherOptions } from "@/server/engine/evidence/gather";
import { planEvidence } from "@/server/engine/evidence/plan-evidence";
import { NOTHING_SUSPECT } from "@/server/engine/evidence/taint";
import { trialsFor } from "@/server/engine/evidence/trials/plan";
import { positionsOf, type Position, type Rulebook } from "@/server/engine/verdict/position";
import { dossiersOf, type Dossier } from "@/server/engine/verdict/weigh";
import type { LoadedProject } from "@/server/projects/load-project";
import { excerptOf, refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import { subjectsOf } from "./stages/packet";

/** How one provision fares on one tree, by the given rules. */
export interface Tried extends Dossier {
  position: Position;
  /** What a build printed as it failed. */
  buildFault: string | null;
}

interface Bench extends Pick<GatherOptions, "snapshot" | "copy" | "tree">, Pick<Rulebook, "set"> {
  rules: LoadedProject;
}

/** Runs the provisions' checks, their controls and their counterexamples. Nothing enters a trail. */
export async function tryProvisions(
  { rules, set, ...where }: Bench,
  provisions: readonly ProvisionRef[],
  trials: GatherOptions["trials"] = trialsFor(rules.bindings, { whole: provisions }),
): Promise<(provision: ProvisionRef) => Tried> {
  const [{ config, bindings }, subjects] = [rules, subjectsOf(rules, provisions)];
  const plan = await planEvidence(where.copy, config, bindings, subjects);
  const how = { changes: [], suspect: NOTHING_SUSPECT, select: true, validate: false, listener: UNHEARD };
  const evidence = await gatherEvidence({ ...where, plan, trials, ...how });

  const excerpts = subjects.map(({ ref, provision }) => excerptOf(ref.standard, provision));
  const positions = new Map(positionsOf(excerpts, { bindings, set }, evidence).map((each) => [refKey(each), each]));
  const [dossierOf, failed] = [dossiersOf(evidence), evidence.commands.find(({ outcome }) => outcome !== "PASSED")];
  const buildFault = failed ? `\`${failed.command}\` ${failed.ending}:\n${failed.output}` : null;
  return (provision) => {
    const position = positions.get(refKey(provision));
    if (!position) throw new Error(`${provision.label} was not tried.`);
    return { ...dossierOf(provision), position, buildFault };
  };
}
