import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { StrengthCounts } from "@/components/ui/strength-badge";
import { APPLICABILITIES, IMPLEMENTATIONS, STATUSES, type Term } from "@/components/ui/vocabulary";
import type { RunRecord } from "@/server/audit/run-record";
import type { Tally } from "@/server/engine/verdict/judgement";
import { Fact } from "./fact";

const TALLIED: [keyof Tally, Term][] = [
  ["violated", STATUSES.VIOLATED],
  ["conflicts", STATUSES.EVIDENCE_CONFLICT],
  ["ambiguous", STATUSES.AMBIGUOUS],
  ["notDemonstrated", STATUSES.NOT_DEMONSTRATED],
  ["deviated", STATUSES.DEVIATED],
  ["unresolved", APPLICABILITIES.UNRESOLVED],
];

/** The coverage report behind a verdict. */
export function ScopeFacts({ record: { verdict, set, epochs } }: { record: RunRecord }): ReactNode {
  if (!verdict || !set) return null;
  const { tally } = verdict;
  const { complete, cited, added, excluded } = set.coverage;
  const { implementation, findings = [] } = epochs.at(-1) ?? {};
  const required = new Set(set.constraints.filter(({ modality }) => modality === "SHALL").map(({ id }) => id));
  const satisfied = findings.filter(({ constraintId, strength }) => strength && required.has(constraintId));
  return (
    <dl className="flex flex-wrap justify-between gap-x-8 gap-y-3 border-t px-4 py-3">
      <Fact name="Required">
        <span className="font-medium">
          {tally.satisfied} of {tally.required} satisfied
        </span>
        {TALLIED.filter(([key]) => (tally[key] ?? 0) > 0).map(([key, term]) => (
          <StatusBadge key={key} term={{ ...term, word: `${tally[key]} ${term.word.toLowerCase()}` }} />
        ))}
      </Fact>
      <Fact name="Coverage">
        <StatusBadge
          term={
            complete
              ? { ...STATUSES.SATISFIED, word: "Complete" }
              : { ...STATUSES.NOT_DEMONSTRATED, word: "Incomplete" }
          }
        />
        {cited} cited, {added} added by structure, {excluded} excluded
      </Fact>
      {implementation && (
        <Fact name="Implementation">
          <StatusBadge term={IMPLEMENTATIONS[implementation.status]} />
        </Fact>
      )}
      <Fact name="Constraint set">
        <code className="text-xs leading-5">{set.setId}</code>
      </Fact>
      {satisfied.length > 0 && (
        <Fact name="What the satisfied ones rest on" className="w-full">
          <StrengthCounts findings={satisfied} />
        </Fact>
      )}
    </dl>
  );
}
