import type { Bindings } from "@/server/projects/config/bindings";
import { excerptSchema, refKey, type Excerpt } from "@/server/standards/provision-ref";
import type { Evidence } from "../evidence/evidence";
import type { ConstraintSet } from "../packet/packet";
import type { Regression } from "./judgement";
import {
  coursesOf,
  examinedIn,
  isSatisfied,
  positionsOf,
  type Course,
  type OtherTree,
  type Position,
} from "./position";
import { dossiersOf, groundsOf, weigh, withoutTrials } from "./weigh";

/** All that a run has found of its trees. */
export interface Comparison {
  set: ConstraintSet | null;
  watched: readonly Excerpt[];
  bindings: Bindings;
  evidence: Evidence;
  others: readonly OtherTree[];
}

export interface Setbacks {
  regressions: Regression[];
  /** Watched requirements that fail, and did before the change. */
  alreadyFailing: Regression[];
}

export function judgedPositions({ set, watched, bindings, evidence }: Omit<Comparison, "others">): Position[] {
  return positionsOf(examinedIn(set, watched), { bindings, set }, evidence);
}

export function coursesIn(comparison: Comparison): Course[] {
  return coursesOf(judgedPositions(comparison), comparison.others);
}

function setback(position: Position, tree?: Regression["tree"]): Regression {
  const grounds =
    position.applicability === "APPLICABLE" ? position.grounds : ["the change's onus.json no longer has it apply"];
  return { ...excerptSchema.parse(position), status: position.status, grounds, ...(tree && { tree }) };
}

/**
 * What a change made worse: outside the packet on the judged tree, and anywhere by its own edits to tests, manifests
 * and rules, which the verdict does not see.
 */
export function findSetbacks(comparison: Comparison): Setbacks {
  const watched = new Set(comparison.watched.map(refKey));
  const found: Setbacks = { regressions: [], alreadyFailing: [] };
  for (const { before, judged, proposed, rebuilt } of coursesIn(comparison)) {
    if (!judged || judged.deviation) continue;
    if (isSatisfied(judged)) {
      if (rebuilt && !isSatisfied(rebuilt)) found.regressions.push(setback(rebuilt, "REBUILT"));
      else if (proposed && !isSatisfied(proposed) && !proposed.isExposed)
        found.regressions.push(setback(proposed, "PROPOSED"));
    } else if (watched.has(refKey(judged))) {
      const isWorse = !before || isSatisfied(before) || (judged.status === "VIOLATED" && before.status !== "VIOLATED");
      if (isWorse) found.regressions.push(setback(judged));
      else if (judged.failure) found.alreadyFailing.push(setback(judged));
    }
  }
  return found;
}

/** The first rules knew no other tree, and took every violation outside the packet for a regression. */
export function findViolations({ watched, evidence }: Comparison): Setbacks {
  const dossierOf = dossiersOf(withoutTrials(evidence));
  const regressions = watched
    .filter((provision) => weigh(dossierOf(provision)) === "VIOLATED")
    .map((provision) => ({ ...provision, status: "VIOLATED" as const, grounds: groundsOf(dossierOf(provision)) }));
  return { regressions, alreadyFailing: [] };
}
