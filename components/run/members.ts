import { APPLICABILITIES, modalityTerm, STATUSES, type Term } from "@/components/ui/vocabulary";
import { additionReason, citationReason } from "@/server/audit/describe";
import type { RunRecord } from "@/server/audit/run-record";
import type { Addition, Citation, Constraint, Decision, Relation } from "@/server/engine/packet/packet";
import type { Finding } from "@/server/engine/verdict/judgement";
import { refKey, type Excerpt, type ProvisionRef } from "@/server/standards/provision-ref";

export const RELATIONS: Record<Relation, string> = {
  SAME_NORMATIVE_LIST: "Same normative list",
  SAME_TABLE: "Same table",
  EXPLICIT_REFERENCE: "Explicit reference",
};

/** All that a run recorded of one provision. */
export interface Member {
  provision: Excerpt;
  citation?: Citation;
  addition?: Addition;
  decision?: Decision;
  constraint?: Constraint;
  finding?: Finding;
}

function byInstance<T extends { provision: ProvisionRef }>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [refKey(item.provision), item]));
}

/** The coverage set in document order, or only what was cited while there is no packet. */
export function membersOf(record: RunRecord): Member[] {
  const citations = byInstance(record.citations);
  const additions = byInstance(record.additions);
  const decisions = byInstance(record.decisions);
  const findings = byInstance(record.epochs.at(-1)?.findings ?? []);
  const constraints = new Map(record.set?.constraints.map((each) => [refKey(each), each]));
  return [...(record.set ? decisions : citations).keys()].flatMap((id): Member[] => {
    const [citation, addition] = [citations.get(id), additions.get(id)];
    const provision = (citation ?? addition)?.provision;
    const rest = { decision: decisions.get(id), constraint: constraints.get(id), finding: findings.get(id) };
    return provision ? [{ provision, citation, addition, ...rest }] : [];
  });
}

/** The furthest that a provision has come: its status, else its applicability, else its force. */
export function standingOf({ provision, decision, finding }: Member): Term {
  if (finding) return STATUSES[finding.status];
  return decision ? APPLICABILITIES[decision.applicability] : modalityTerm(provision.modality);
}

/** How a run's constraints are filtered. */
export const FINDING_GROUPS = { ...STATUSES, UNRESOLVED: APPLICABILITIES.UNRESOLVED };
export type FindingGroup = keyof typeof FINDING_GROUPS;

/** What nobody has declared would bury the gaps in what does apply. */
export function groupOf({ constraint, finding }: Member): FindingGroup | undefined {
  const isUnresolved = finding?.status === "NOT_DEMONSTRATED" && constraint?.applicability === "UNRESOLVED";
  return isUnresolved ? "UNRESOLVED" : finding?.status;
}

/** Why it is in the coverage set, as a clause. */
export function entryReason({ citation, addition }: Member): string {
  if (citation) return citationReason(citation);
  return addition ? additionReason(addition) : "the pre-pass looked at it and did not cite it";
}
