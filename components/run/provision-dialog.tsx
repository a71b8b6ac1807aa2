"use client";

import { BookOpen, ScrollText, Target } from "lucide-react";
import type { ReactNode } from "react";
import { Story } from "@/components/audit/story";
import { links } from "@/components/links";
import { DeviationNote } from "@/components/project/entries/deviation-note";
import { ProvisionContext } from "@/components/standard/provision-context";
import { StatusBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Facts } from "@/components/ui/facts";
import { Clause } from "@/components/ui/prose";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { useUrlState } from "@/components/ui/use-url-state";
import { APPLICABILITIES, modalityTerm, STATUSES, STRENGTHS } from "@/components/ui/vocabulary";
import type { RunRecord } from "@/server/audit/run-record";
import { spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { AdviceNote } from "./constraints/advice-note";
import { NextStepNote } from "./constraints/next-step-note";
import { ProvisionEvidence } from "./constraints/provision-evidence";
import { entryReason, membersOf, type Member } from "./members";

function findMember(record: RunRecord, id: string): Member | undefined {
  const retrieved = (record.prePass?.retrieved ?? []).map((provision) => ({ provision }));
  return [...membersOf(record), ...retrieved].find(({ provision }) => provision.instanceId === id);
}

function particularsOf(member: Member): [string, ReactNode][] {
  const { constraint, decision, finding, provision } = member;
  return [
    ["Strength", finding?.strength && STRENGTHS[finding.strength].meaning],
    ["How it came", <Clause key="entry">{entryReason(member)}</Clause>],
    ["Applicability", decision && <Clause>{decision.reason}</Clause>],
    ["Deviation", constraint?.deviation && <DeviationNote terms={constraint.deviation} />],
    ["Implication", constraint?.implication && <Clause>{constraint.implication}</Clause>],
    ["Condition", constraint?.condition],
    ["Exact count", constraint?.count?.toString()],
    ["Stated values", constraint?.values.join(", ")],
    ["Identifiers", constraint?.identifiers.join(", ")],
    ["Instance", provision.instanceId],
  ];
}

/** The provision that the URL selects, on whichever tab. */
export function ProvisionDialog({ run }: { run: RunDetail }): ReactNode {
  const [id, select] = useUrlState("provision");
  const member = id === null ? undefined : findMember(run.record, id);
  if (!member) return null;
  const { provision, decision, constraint, finding } = member;
  return (
    <Dialog
      wide
      title={provision.label}
      description={`${provision.standard.id} ${provision.standard.revision}, section ${provision.section}`}
      onClose={() => select(null)}
    >
      <div className="flex flex-col gap-4">
        <div className="flex flex-wrap gap-1.5">
          {finding && <StatusBadge term={STATUSES[finding.status]} />}
          <StrengthBadge strength={finding?.strength} />
          {decision && <StatusBadge term={APPLICABILITIES[decision.applicability]} />}
          <StatusBadge term={modalityTerm(provision.modality, constraint?.negated)} />
        </div>
        <ProvisionContext provision={provision} />
        <blockquote className="border-l-2 border-line-strong pl-3 wrap-anywhere whitespace-pre-line">
          {spelledOut(provision.text)}
        </blockquote>
        <Facts facts={particularsOf(member)} />
        <Story runId={run.id} provision={provision.instanceId} chain={run.chain} />
        {constraint && <ProvisionEvidence run={run} provision={provision} />}
        <AdviceNote run={run} provision={provision} />
        {finding && <NextStepNote run={run} finding={finding} />}
        <div className="flex flex-wrap gap-2">
          <ButtonLink icon={BookOpen} href={links.provision(provision)}>
            Read in the standard
          </ButtonLink>
          <ButtonLink
            icon={ScrollText}
            scroll={false}
            href={links.run(run.id, { tab: "audit", about: provision.instanceId })}
          >
            Its audit events
          </ButtonLink>
          {finding?.strength && (
            <ButtonLink
              icon={Target}
              href={links.counterexample(run.project.id, {
                provision: provision.instanceId,
                standard: provision.standard.id,
              })}
            >
              Write a counterexample
            </ButtonLink>
          )}
        </div>
      </div>
    </Dialog>
  );
}
