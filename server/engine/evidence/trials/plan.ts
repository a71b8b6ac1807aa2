import type { Bindings } from "@/server/projects/config/bindings";
import type { Check, ProjectConfig } from "@/server/projects/config/config";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import type { PathTest } from "../check-inputs";
import { editOf, type Edit } from "./results";

/** A counterexample, with the checks that must catch it. */
export interface Challenge {
  provision: ProvisionRef;
  index: number;
  edit: Edit;
  checks: Check[];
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

export function challengesTo(provisions: readonly ProvisionRef[], bindings: Bindings): Challenge[] {
  return provisions.flatMap(({ standard, label, instanceId }) => {
    const provision = { standard, label, instanceId };
    return bindings
      .on(provision, "counterexample")
      .map(({ index, entry }) => ({ provision, index, edit: editOf(entry), checks: checksOn(provision, bindings) }));
  });
}
