import { groupBy } from "@/server/platform/collections";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import { withSharedOutput, type CheckResult, type Evidence } from "../evidence/evidence";
import type { PredicateFinding } from "../evidence/predicates/finding";
import type { Status } from "./judgement";

/** The evidence on one provision. */
export interface Dossier {
  predicates: PredicateFinding[];
  checks: CheckResult[];
}

export function dossiersOf({
  predicates,
  checks,
}: Pick<Evidence, "predicates" | "checks">): (provision: ProvisionRef) => Dossier {
  const findings = groupBy(predicates, ({ provision }) => refKey(provision));
  const pairs = withSharedOutput(checks).flatMap((check) =>
    check.provisions.map((provision) => ({ check, provision })),
  );
  const results = groupBy(pairs, ({ provision }) => refKey(provision));
  return (provision) => ({
    predicates: (findings.get(refKey(provision)) ?? []).map(({ finding }) => finding),
    checks: (results.get(refKey(provision)) ?? []).map(({ check }) => check),
  });
}

type Vote = "SATISFIED" | "VIOLATED" | null;

export function checkVote({ outcome, decisive, disqualified }: CheckResult): Vote {
  if (disqualified) return null;
  if (outcome === "PASSED") return "SATISFIED";
  return outcome === "FAILED" && decisive ? "VIOLATED" : null;
}

function predicateVote({ outcome }: PredicateFinding): Vote {
  return outcome === "DECLINED" ? null : outcome;
}

/** What the evidence says. A provider satisfies only when all of its parts do; when two disagree, neither wins. */
export function weigh({ predicates, checks }: Dossier): Exclude<Status, "AMBIGUOUS"> {
  const providers = [predicates.map(predicateVote), checks.map(checkVote)];
  const votes = providers.flat();
  if (votes.includes("VIOLATED")) return votes.includes("SATISFIED") ? "EVIDENCE_CONFLICT" : "VIOLATED";
  const unanimous = (provider: Vote[]): boolean =>
    provider.length > 0 && provider.every((vote) => vote === "SATISFIED");
  return providers.some(unanimous) ? "SATISFIED" : "NOT_DEMONSTRATED";
}

function describePredicate(finding: PredicateFinding): string {
  const [first] = finding.lines;
  const place = first ? ` (${first.file}:${first.line} \`${first.code}\`)` : "";
  if (finding.outcome === "DECLINED") return `${finding.predicate} declined: ${finding.reason}${place}`;
  const places = finding.lines.map(({ file, line }) => `${file}:${line}`).join(", ");
  return `${finding.predicate}: the provision states ${finding.stated}, the final source gives ${finding.found}${place} [${places}]`;
}

function describeCheck(check: CheckResult): string {
  const failed = check.outcome === "FAILED" && !check.ending.startsWith("failed");
  const ending = failed ? `failed: it ${check.ending}` : check.ending;
  const moot = check.outcome === "FAILED" && !check.decisive ? ", and its failure is not decisive" : "";
  return `project check ${check.checkId} (\`${check.command}\`) ${ending}${moot}`;
}

/** The evidence in words. That a predicate declined matters only while nothing else has decided. */
export function groundsOf(dossier: Dossier): string[] {
  const undecided = weigh(dossier) === "NOT_DEMONSTRATED";
  const pieces = [
    ...dossier.predicates
      .filter((finding) => finding.outcome !== "DECLINED" || (undecided && finding.predicate !== null))
      .map((finding) => ({ vote: predicateVote(finding), text: describePredicate(finding) })),
    ...dossier.checks.map((check) => ({ vote: checkVote(check), text: describeCheck(check) })),
  ];
  return [...pieces.filter(({ vote }) => vote), ...pieces.filter(({ vote }) => !vote)].map(({ text }) => text);
}
