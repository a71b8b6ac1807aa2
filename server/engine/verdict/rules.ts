import { assessImplementation } from "../evidence/assess-implementation";
import { decideApplicability } from "../packet/applicability";
import { decideGate } from "./effects";
import { judge } from "./judge";
import { findSetbacks, findViolations } from "./regressions";
import { withoutTrials } from "./weigh";

const PRESENT = { decideApplicability, assessImplementation, judge, findSetbacks, decideGate };

/** All that turns recorded bindings and evidence into a verdict. */
export type Rules = typeof PRESENT;

/** Any check that passed counted. */
const FIRST: Rules = {
  ...PRESENT,
  judge: (set, evidence) => judge(set, withoutTrials(evidence)),
  findSetbacks: findViolations,
};

/**
 * A trail is replayed by the rules that it was judged by. To change what one of these functions decides, keep the
 * present one here for its version, and add a version with the new one.
 */
const VERSIONS: readonly Rules[] = [FIRST, PRESENT];

/** The version that a run is judged by today. */
export const RULES_VERSION = VERSIONS.length;

/** A trail that records no version has the first. Null for one of a later release. */
export function rulesOf(version: number = 1): Rules | null {
  return VERSIONS[version - 1] ?? null;
}
