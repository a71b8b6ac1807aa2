"use client";

import { ArrowRight, CircleCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { CommandLine } from "@/components/board/command-line";
import { DemonstrateButton } from "@/components/demonstrate/demonstrate-button";
import { BindDialog } from "@/components/project/bind-dialog";
import { UnreadStandard } from "@/components/project/unread-standard";
import type { OpenProject } from "@/components/project/use-project";
import { VerifyButton } from "@/components/project/verify-button";
import { Button, ButtonLink } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import type { Step } from "@/server/projects/matrix/next-steps";
import { wordsOf } from "./step-words";

interface StepProps {
  project: OpenProject;
  step: Step;
}

function BindButton({ project }: { project: OpenProject }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button needs="admin" variant="primary" onClick={() => setOpen(true)}>
        Bind a standard
      </Button>
      {open && <BindDialog project={project} onClose={() => setOpen(false)} />}
    </>
  );
}

function GateCommands(): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      {["github", "gitlab"].map((forge) => (
        <CommandLine key={forge} text={`onus init --ci ${forge}`} label={`Copy the command for ${forge}`} />
      ))}
    </div>
  );
}

/** What takes the step without leaving the Summary. */
function Means({ project, step }: StepProps): ReactNode {
  switch (step.kind) {
    case "AWAIT_READING":
      return project.settings.config.standards.map((bound) => (
        <UnreadStandard key={bound.id} project={project} bound={bound} />
      ));
    case "BIND_STANDARD":
      return <BindButton project={project} />;
    case "VERIFY":
      return <VerifyButton project={project} isNextStep />;
    case "BIND_TESTS":
    case "CHALLENGE":
      return <DemonstrateButton projectId={project.id} standardId={step.standardId} />;
    case "TURN_ON_GATE":
      return <GateCommands />;
    default:
      return null;
  }
}

export function NextStep({ project, step }: StepProps): ReactNode {
  const { title, why, way } = wordsOf(project.id, step);
  const isDone = step.kind === "DONE";
  const Icon = isDone ? CircleCheck : ArrowRight;
  return (
    <section
      aria-label="Next step"
      className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border border-accent/40 bg-accent-soft p-4"
    >
      <div className="min-w-0 flex-1 basis-80 wrap-anywhere">
        <p className="flex items-center gap-1 text-xs font-medium text-accent">
          <Icon aria-hidden size={12} />
          {isDone ? "All steps taken" : "Next step"}
        </p>
        <h2 className="mt-0.5 text-base font-semibold">{title}</h2>
        <p className="mt-0.5 max-w-3xl whitespace-pre-line">{why}</p>
      </div>
      <div className="flex max-w-full flex-wrap gap-2">
        {way && (
          <ButtonLink variant="primary" href={way.href} className="max-w-full">
            <span className="truncate">{way.label}</span>
          </ButtonLink>
        )}
        <Means project={project} step={step} />
      </div>
    </section>
  );
}

/** They need not wait for the next one: the gate, for one, is of use long before the rest is done. */
export function LaterSteps({ project, steps }: { project: OpenProject; steps: Step[] }): ReactNode {
  return (
    <Panel title="After that" className="shrink-0 xl:w-88">
      <ol className="divide-y">
        {steps.map((step) => {
          const { title, why, way } = wordsOf(project.id, step);
          return (
            <li key={step.kind} className="flex flex-col items-start gap-1 px-4 py-2.5 wrap-anywhere">
              {way ? (
                <Link href={way.href} className="font-medium text-accent hover:underline">
                  {title}
                </Link>
              ) : (
                <p className="font-medium">{title}</p>
              )}
              <p className="text-xs text-muted">{why}</p>
              {step.kind === "TURN_ON_GATE" && <GateCommands />}
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}
