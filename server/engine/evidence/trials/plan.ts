import { posix } from "node:path";
import { uniqueBy } from "@/server/platform/collections";
import type { Bindings } from "@/server/projects/config/bindings";
import type { Check, ProjectConfig } from "@/server/projects/config/config";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import type { PathTest } from "../check-inputs";
import { editOf, type Edit } from "./results";

/** A counterexample, with the checks that must catch it. */
export interface Challenge {
  provision: ProvisionRef;
  index: number;
  edit: Edit;
  checks: Check[];
  /** The change leaves its file and its tests alone, so it is tried only if no control has failed. */
  isUnaffected?: boolean;
}

/** What is to be tried on broken source. */
export interface TrialPlan {
  config: ProjectConfig;
  /** Those that need a control. */
  checks: Check[];
  challenges: Challenge[];
  isTestCode: PathTest;
}

export function checksOn(provision: ProvisionRef, bindings: Bindings): Check[] {
  return bindings.on(provision, "check").map(({ entry }) => entry);
}

function challengesTo(provisions: readonly ProvisionRef[], bindings: Bindings): Challenge[] {
  return provisions.flatMap(({ standard, label, instanceId }) => {
    const provision = { standard, label, instanceId };
    return bindings
      .on(provision, "counterexample")
      .map(({ index, entry }) => ({ provision, index, edit: editOf(entry), checks: checksOn(provision, bindings) }));
  });
}

interface Scope {
  /** Provisions whose every counterexample is tried. */
  whole?: readonly ProvisionRef[];
  whereAffected?: readonly ProvisionRef[];
  changedPaths?: readonly string[];
}

export function trialsFor(
  bindings: Bindings,
  { whole = [], whereAffected = [], changedPaths = [] }: Scope,
): Pick<TrialPlan, "checks" | "challenges"> {
  const [provisions, inWhole, changed] = [
    uniqueBy([...whole, ...whereAffected], refKey),
    new Set(whole.map(refKey)),
    new Set(changedPaths),
  ];
  return {
    checks: [...new Set(provisions.flatMap((ref) => checksOn(ref, bindings)))],
    challenges: challengesTo(provisions, bindings).map((each) => ({
      ...each,
      isUnaffected: !inWhole.has(refKey(each.provision)) && !changed.has(posix.normalize(each.edit.file)),
    })),
  };
}
