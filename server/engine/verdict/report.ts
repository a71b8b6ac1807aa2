import { listSome } from "@/server/platform/words";
import { wordsInContext } from "@/server/standards/provision-ref";
import type { Implementation } from "../evidence/evidence";
import {
  partsOf,
  type Citation,
  type Constraint,
  type ConstraintSet,
  type Coverage,
  type PrePass,
} from "../packet/packet";
import type { Finding, Judgement, PartVerdict, Regression, Status, Tally, Verdict } from "./judgement";
import type { Position } from "./position";

const MOST_NAMED = 10;

const NORMATIVE_STATUS: Record<Verdict, Status> = {
  "NOT COMPLIANT": "VIOLATED",
  "EVIDENCE CONFLICT": "EVIDENCE_CONFLICT",
  "NORMATIVE AMBIGUITY": "AMBIGUOUS",
  "COMPLIANCE NOT DEMONSTRATED": "NOT_DEMONSTRATED",
  "VERIFIED + COMPLIANT": "SATISFIED",
  "COMPLIANT, NO CHANGE MADE": "SATISFIED",
  "COMPLIANT BUT IMPLEMENTATION UNVERIFIED": "SATISFIED",
};

/** A label, a command or a source line cannot start a line of its own, or steer a terminal. */
export function joinLines(lines: string[]): string {
  return lines.map((line) => line.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]+/gu, " ")).join("\n");
}

function coverageLines({ complete, cited, added, excluded, gaps }: Coverage): string[] {
  return [
    `Coverage: ${complete ? "COMPLETE" : "INCOMPLETE"} — ${cited} cited, ${added} added by the document's structure, ` +
      `${excluded} excluded as not applicable.`,
    ...gaps.map(({ reason, nextStep }) => `  Incomplete because ${reason}. ${nextStep}`),
  ];
}

function tallyLine({
  required,
  applicable,
  satisfied,
  violated,
  notDemonstrated,
  unresolved,
  conflicts,
  ambiguous,
  deviated,
}: Tally): string {
  return (
    `Required: ${required} — applicable ${applicable} (satisfied ${satisfied}, violated ${violated}, ` +
    `not demonstrated ${notDemonstrated}), applicability unresolved ${unresolved}, evidence conflicts ${conflicts}` +
    `${ambiguous > 0 ? `, ambiguous ${ambiguous}` : ""}${deviated ? `, deviations ${deviated}` : ""}.`
  );
}

function constraintLines(
  constraint: Constraint,
  { status, strength, candidate, grounds, nextStep }: Finding,
): string[] {
  const { id, label, modality, negated, condition, applicability } = constraint;
  const force = [negated && modality !== "MAY" ? `${modality} NOT` : modality, condition].filter(Boolean).join(", ");
  // Evidence on a constraint that it cannot decide would read as a finding.
  const shown =
    (candidate === status || status === "DEVIATED") && applicability === "APPLICABLE" && grounds.length > 0
      ? ` — ${grounds.join("; ")}`
      : "";
  const line = `- ${id} ${label} (${force}; applicability ${applicability}): ${status}${shown}${strength ? `; strength ${strength}` : ""}`;
  return nextStep && modality !== "MAY" ? [line, `  Next: ${nextStep.text}`] : [line];
}

/** What every report on a change ends with. */
export interface Aftermath {
  implementation: Implementation;
  regressions: readonly Regression[];
  alreadyFailing: readonly Regression[];
  /** The edits that the verdict was reached without, and the requirements that they would satisfy. */
  proposal: { files: readonly string[]; gains: readonly string[]; suspected?: readonly Position[] } | null;
  notes: readonly string[];
}

function regressionLine({ label, status, grounds, tree }: Regression): string {
  const where = { PROPOSED: "by the change's own tests and rules", REBUILT: "under the change's manifests" };
  return `Regression ${tree ? where[tree] : "outside the packet"}: ${label} is ${status}${grounds.length > 0 ? ` — ${grounds.join("; ")}` : ""}`;
}

function proposalLines({ files, gains, suspected = [] }: NonNullable<Aftermath["proposal"]>): string[] {
  const gain =
    gains.length > 0
      ? `Accepted, they would satisfy ${listSome(gains, MOST_NAMED)}.`
      : "Accepted, they would satisfy nothing more.";
  return [
    ...suspected.flatMap(({ label, failure }) => [
      `Suspected violation, if the proposed test is right: ${label}${failure ? ` — ${failure.summary}` : ""}`,
      ...(failure?.message ? [`  ${failure.message}`] : []),
    ]),
    `Proposal: the verdict was reached without the edits to ${listSome(files, MOST_NAMED)}. ${gain}`,
  ];
}

function aftermathLines({ implementation, regressions, alreadyFailing, proposal, notes }: Aftermath): string[] {
  const { status, reason, touchedTests } = implementation;
  const failing = alreadyFailing.map(({ label }) => label);
  return [
    ...(status === "UNVERIFIED" ? [`Unverified because ${reason}.`] : []),
    ...regressions.map(regressionLine),
    ...(failing.length > 0 ? [`Already failing, outside the packet: ${listSome(failing, MOST_NAMED)}.`] : []),
    ...(proposal ? proposalLines(proposal) : []),
    ...(touchedTests.length > 0 ? [`Note: the change itself touched tests (${listSome(touchedTests)}).`] : []),
    ...notes.map((note) => `Note: ${note}`),
  ];
}

function partLines(
  { setId, standard, constraints, coverage }: ConstraintSet,
  { verdict, tally }: PartVerdict,
  findings: Map<string, Finding>,
): string[] {
  // A whole verification can bring in hundreds, of which there is one thing to say.
  const undeclared = constraints.filter(({ applicability }) => applicability === "UNRESOLVED");
  const areListed = undeclared.length > MOST_NAMED;
  return [
    `MIXED VERDICT: ${verdict} — ${standard.id} ${standard.revision}, constraint set ${setId} ` +
      `(${constraints.length} constraint(s); compliance is judged against these only).`,
    ...coverageLines(coverage),
    tallyLine(tally),
    ...constraints.flatMap((constraint) => {
      const finding = findings.get(constraint.id);
      return finding && !(areListed && constraint.applicability === "UNRESOLVED")
        ? constraintLines(constraint, finding)
        : [];
    }),
    ...(areListed
      ? [
          `- Undeclared: ${undeclared.map(({ label }) => label).join(", ")}`,
          "  Next: Declare each either applicable or not applicable, or bind a check to it.",
        ]
      : []),
  ];
}

export function verdictReport(
  set: ConstraintSet,
  { verdict, parts, findings }: Judgement,
  aftermath: Aftermath,
): string {
  const byId = new Map(findings.map((finding) => [finding.constraintId, finding]));
  const sets = partsOf(set);
  return joinLines([
    ...parts.flatMap((part) =>
      sets.filter(({ setId }) => setId === part.setId).flatMap((each) => partLines(each, part, byId)),
    ),
    `Implementation evidence: ${aftermath.implementation.status}. Normative: ${NORMATIVE_STATUS[verdict]}.`,
    ...aftermathLines(aftermath),
  ]);
}

export function implementationReport(reason: string, aftermath: Aftermath): string {
  return joinLines([
    `IMPLEMENTATION: no compliance was judged, because the request ${reason}.`,
    `Implementation evidence: ${aftermath.implementation.status}.`,
    ...aftermathLines(aftermath),
  ]);
}

/** `cited` is what a model's answer rests on. Without one, the report gives what the request names. */
export function normativeReport({ retrieved, citations, gaps, method }: PrePass, cited: Citation[] | null): string {
  const shown = method === "MODEL" ? (cited ?? citations).map(({ provision }) => provision) : retrieved;
  const open = gaps.filter(({ cause }) => !cited || cause !== "CITED_NOTHING");
  return joinLines([
    "NORMATIVE: a question about the standard. No source was judged.",
    ...shown.map((each) => `- ${each.label} (${each.modality ?? "informative"}): ${wordsInContext(each)}`),
    ...open.map(({ reason, nextStep }) => `Note: ${reason}. ${nextStep}`),
    ...(shown.length + open.length === 0
      ? ["The request names no provision. Name a section or a label, or quote its words."]
      : []),
  ]);
}

export function generalReport(notes: readonly string[]): string {
  const heading = "GENERAL: a question about the project. Nothing was changed, and no compliance was judged.";
  return joinLines([heading, ...notes.map((note) => `Note: ${note}`)]);
}
