import { z } from "zod";
import type { Bindings } from "@/server/projects/config/bindings";
import { deviationTermsSchema } from "@/server/projects/config/config";
import { excerptSchema, refKey, type Excerpt } from "@/server/standards/provision-ref";
import type { Evidence } from "../evidence/evidence";
import { whatFailureSays } from "../evidence/failure-message";
import { decideApplicability, deviationOn } from "../packet/applicability";
import { applicabilitySchema, type ConstraintSet } from "../packet/packet";
import { assess } from "./judge";
import { findingSchema, strengthSchema } from "./judgement";
import { checkVote, dossiersOf, NO_CONTROL, type Dossier } from "./weigh";

const locationSchema = z.object({ file: z.string(), line: z.number().int() });
export type Location = z.infer<typeof locationSchema>;

/** Where a provision stands on one tree, by that tree's rules. */
export const positionSchema = excerptSchema.extend({
  ...findingSchema.pick({ status: true, grounds: true, nextStep: true }).shape,
  /** Null too where it is satisfied and its control was not needed. */
  strength: strengthSchema.nullable(),
  applicability: applicabilitySchema,
  deviation: deviationTermsSchema.nullable(),
  /** The check or the line of source that went wrong. */
  failure: z.object({ summary: z.string(), message: z.string().optional() }).nullable(),
  locations: z.array(locationSchema),
  /** On a proposed tree: what the new rules take from its evidence. Each completes "the change …". */
  weakenings: z.array(z.string()).optional(),
  /** On a proposed tree: its old evidence holds, and only new evidence speaks against it. */
  isExposed: z.boolean().optional(),
  /** On a proposed tree: a check fails, where none of the old ones did. That is a suspected violation. */
  isSuspected: z.boolean().optional(),
});
export type Position = z.infer<typeof positionSchema>;

/**
 * A tree that is examined beside the judged one, which has the new source and the old tests, manifests and rules.
 * BEFORE is all old, and PROPOSED all new. REBUILT is the judged tree with the new manifests, which can alter the program.
 */
export const otherTreeSchema = z.object({
  tree: z.enum(["BEFORE", "PROPOSED", "REBUILT"]),
  fingerprint: z.string(),
  positions: z.array(positionSchema),
});
export type OtherTree = z.infer<typeof otherTreeSchema>;

/** One provision on each tree. Null where it was not examined, or that tree's standard lacks it. */
export interface Course {
  before: Position | null;
  judged: Position | null;
  proposed: Position | null;
  rebuilt: Position | null;
}

/** The deciding line comes first. A caught edit shows which line implements the provision, and a survivor which is untested. */
export function locationsOf({
  predicates,
  counterexamples,
}: Pick<Dossier, "predicates" | "counterexamples">): Location[] {
  const edited = (wanted: string): Location[] =>
    counterexamples.flatMap(({ outcome, edit, place }) =>
      outcome === wanted && place ? { file: edit.file, line: place.line } : [],
    );
  const violating = predicates.filter(({ outcome }) => outcome === "VIOLATED");
  const read = (violating.length > 0 ? violating : predicates).flatMap(({ lines }) =>
    lines.map(({ file, line }) => ({ file, line })),
  );
  // One that was not tried, since its test now fails, edits the likeliest cause.
  const implementing = [...edited("CAUGHT"), ...edited("NOT_TRIED")];
  return violating.length > 0 ? [...read, ...implementing] : [...edited("SURVIVED"), ...implementing, ...read];
}

function failureOf({ checks, predicates }: Dossier, grounds: readonly string[]): Position["failure"] {
  const unpassed = checks.filter((each) => checkVote(each) !== "SATISFIED");
  const check = unpassed.find(({ outcome }) => outcome === "FAILED") ?? unpassed[0];
  if (!check) return predicates.some(({ outcome }) => outcome === "VIOLATED") ? { summary: grounds[0] ?? "" } : null;
  const message = check.message ?? (check.outcome === "NOT_RUN" ? "" : whatFailureSays(check.run?.output ?? ""));
  return { summary: `\`${check.command}\` ${check.ending}`, ...(message && { message }) };
}

export interface Rulebook {
  bindings: Bindings;
  /** The packet, whose request makes what it names applicable. */
  set: ConstraintSet | null;
}

export function positionsOf(
  provisions: readonly Excerpt[],
  { bindings, set }: Rulebook,
  evidence: Omit<Evidence, "implementation">,
): Position[] {
  const dossierOf = dossiersOf(evidence);
  const named = new Set(set?.constraints.filter(({ applicability }) => applicability === "APPLICABLE").map(refKey));
  return provisions.map((provision) => {
    const found = dossierOf(provision);
    const decided = decideApplicability(provision, bindings);
    const isCited =
      decided.basis === "NONE" && (named.has(refKey(provision)) || bindings.on(provision, "symbol").length > 0);
    const applicability = isCited ? "APPLICABLE" : decided.applicability;
    const deviation = deviationOn(provision, bindings) ?? null;
    // Where a pass was all that had to be known, no control was run.
    const isAssumed = found.checks.some((check) => checkVote(check) === "SATISFIED" && !check.control);
    const checks = found.checks.map((check) => ({
      ...check,
      control: check.control ?? (check.outcome === "PASSED" ? { ...NO_CONTROL, checkId: check.checkId } : null),
    }));
    const { status, strength, grounds, nextStep } = assess(
      { ...provision, applicability, deviation },
      { ...found, checks },
    );
    return {
      ...{ ...provision, applicability, deviation, status, grounds, nextStep },
      strength: isAssumed ? null : (strength ?? null),
      failure: failureOf(found, grounds),
      locations: locationsOf(found),
    };
  });
}

/** All that a run examines on its judged tree. */
export function examinedIn(set: ConstraintSet | null, watched: readonly Excerpt[]): Excerpt[] {
  const constraints = (set?.constraints ?? []).map(({ key, ...each }) =>
    excerptSchema.parse({ ...each, section: key.section }),
  );
  return [...constraints, ...watched];
}

/** The courses of the requirements. Where no tree was proposed, the judged one is what the change leaves. */
export function coursesOf(judged: readonly Position[], others: readonly OtherTree[]): Course[] {
  const byKey = (positions: readonly Position[] = []): Map<string, Position> =>
    new Map(positions.filter(({ modality }) => modality === "SHALL").map((each) => [refKey(each), each]));
  const on = (wanted: OtherTree["tree"]): Position[] | undefined =>
    others.find(({ tree }) => tree === wanted)?.positions;
  const [now, before, proposed, rebuilt] = [
    byKey(judged),
    byKey(on("BEFORE")),
    byKey(on("PROPOSED") ?? judged),
    byKey(on("REBUILT")),
  ];
  return [...new Set([...now.keys(), ...proposed.keys()])].map((key) => ({
    before: before.get(key) ?? null,
    judged: now.get(key) ?? null,
    proposed: proposed.get(key) ?? null,
    rebuilt: rebuilt.get(key) ?? null,
  }));
}

export function isSatisfied(position: Position | null): boolean {
  return position?.status === "SATISFIED";
}
