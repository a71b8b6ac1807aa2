import type { ReactNode } from "react";
import { DeviationNote } from "@/components/project/entries/deviation-note";
import { ProvisionContext } from "@/components/standard/provision-context";
import { StatusBadge } from "@/components/ui/badge";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { APPLICABILITIES, modalityTerm, STATUSES } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { RELATIONS, standingOf, type Member } from "../members";
import { ProvisionButton } from "../provision-button";
import { AdviceNote } from "./advice-note";
import { NextStepNote } from "./next-step-note";
import { ProvisionEvidence } from "./provision-evidence";

/** The provision's words on the left, and the evidence on the right. */
export function ConstraintRow({ run, member }: { run: RunDetail; member: Member }): ReactNode {
  const { provision, constraint, addition, finding } = member;
  const facts = [
    run.record.set?.parts && `${provision.standard.id} ${provision.standard.revision}`,
    constraint?.id,
    modalityTerm(provision.modality, constraint?.negated).word,
    addition ? `${RELATIONS[addition.relation]}, from ${addition.from.label}` : "Cited",
    provision.modality !== "SHALL" && "Does not count toward the verdict",
  ];
  return (
    <li
      aria-label={provision.label}
      className="grid gap-x-8 gap-y-3 px-4 py-3 md:grid-cols-[minmax(0,5fr)_minmax(0,6fr)]"
    >
      <div>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <ProvisionButton provision={provision} />
          <StatusBadge term={standingOf(member)} />
          <StrengthBadge strength={finding?.strength} />
          {finding && constraint?.applicability === "UNRESOLVED" && (
            <StatusBadge term={{ ...APPLICABILITIES.UNRESOLVED, word: "Applicability unresolved" }} />
          )}
        </div>
        <ProvisionContext provision={provision} />
        <p className="mt-1 wrap-anywhere whitespace-pre-line">{spelledOut(provision.text)}</p>
        <p className="mt-1 text-xs text-muted">{facts.filter(Boolean).join(" · ")}</p>
        <AdviceNote run={run} provision={provision} />
      </div>
      <div className="flex min-w-0 flex-col gap-3">
        {constraint?.deviation && (
          <div className="flex gap-1.5">
            <span className="font-medium">Deviation.</span>
            <DeviationNote terms={constraint.deviation} />
          </div>
        )}
        <ProvisionEvidence run={run} provision={provision} />
        {finding && finding.candidate !== finding.status && finding.candidate !== "NOT_DEMONSTRATED" && (
          <p className="text-xs text-muted">
            On the evidence alone: {STATUSES[finding.candidate].word.toLowerCase()}. That does not decide its status.
          </p>
        )}
        {finding && <NextStepNote run={run} finding={finding} />}
      </div>
    </li>
  );
}
