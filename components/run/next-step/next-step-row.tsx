"use client";

import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Button, buttonClass, ButtonLink } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import type { RunDetail } from "@/server/runs/read-runs";
import { ApplyButton } from "../change/apply-button";
import { groupOf, membersOf, type FindingGroup } from "../members";
import { revealTab } from "../selection";
import { hasPacket } from "../stages";
import { useRepeat } from "../use-repeat";
import type { Action } from "./next-step";
import { useNextStep } from "./use-next-step";

const MOST_LABELS = 20;
const URGENT: FindingGroup[] = ["VIOLATED", "EVIDENCE_CONFLICT", "AMBIGUOUS", "NOT_DEMONSTRATED", "UNRESOLVED"];

/** The findings open on the worst status that they hold. */
function showFindings(run: RunDetail): void {
  const groups = new Set(membersOf(run.record).map(groupOf));
  const status = URGENT.find((each) => groups.has(each)) ?? null;
  revealTab(hasPacket(run) ? "constraints" : "evidence", { status });
}

function requestToMend({ record }: RunDetail): string | undefined {
  const violated = record.epochs.at(-1)?.findings.filter(({ status }) => status === "VIOLATED") ?? [];
  const labels = violated.slice(0, MOST_LABELS).map(({ provision }) => provision.label);
  return labels.length > 0 ? `Make the code comply with ${labels.join(", ")}.` : undefined;
}

interface WayProps {
  run: RunDetail;
  action: Action;
  variant: "primary" | "secondary";
  repeat: ReturnType<typeof useRepeat>["button"];
}

function Way({ run, action, variant, repeat }: WayProps): ReactNode {
  const { id, project, plan } = run;
  const link = (label: string, href: string): ReactNode => (
    <ButtonLink variant={variant} href={href}>
      {label}
    </ButtonLink>
  );
  const button = (label: string, onClick: () => void): ReactNode => (
    <Button variant={variant} onClick={onClick}>
      {label}
    </Button>
  );
  switch (action) {
    case "APPLY":
      return <ApplyButton run={run} variant={variant} label="Apply the change" />;
    case "DOWNLOAD_PATCH":
      return (
        <a download href={links.patch(id)} className={buttonClass({ variant })}>
          Download the patch
        </a>
      );
    case "REPEAT":
      return <Button variant={variant} {...repeat} />;
    case "EDIT_REQUEST":
      return link("Edit request", links.editRequest(project.id, id));
    case "NEW_RUN":
      return link("Ask for a change", links.newRun(project.id, requestToMend(run)));
    case "REVIEW_PROPOSAL":
      return link("Review the proposal", links.proposal(id));
    case "SHOW_FINDINGS":
      return button("Show the findings", () => showFindings(run));
    case "SHOW_GATE":
      return button("Show what changed", () => revealTab("gate"));
    case "OPEN_BOARD":
      return link("Go to the board", links.board(project.id, plan.kind === "review" ? plan.review : {}));
    case "OPEN_MATRIX":
      return link("Open the matrix", links.matrix(project.id, { standard: run.outcome?.standard?.id }));
    case "OPEN_PROJECT":
      return link("Open the project", links.project(project.id));
    case "OPEN_SETTINGS":
      return link("Open the settings", links.projectSettings(project.id));
  }
}

export function NextStepRow({ run }: { run: RunDetail }): ReactNode {
  const step = useNextStep(run);
  const repeat = useRepeat(run);
  if (!step) return null;
  return (
    <div
      role="group"
      aria-label="What to do next"
      className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-3"
    >
      <p className="min-w-0 flex-1 basis-64">
        <span className="font-medium">Next step.</span> {step.text}
      </p>
      <div className="flex flex-wrap gap-2">
        {step.actions.map((action, place) => (
          <Way
            key={action}
            run={run}
            action={action}
            variant={place === 0 ? "primary" : "secondary"}
            repeat={repeat.button}
          />
        ))}
      </div>
      <ErrorNotice error={repeat.error} className="w-full" />
    </div>
  );
}
