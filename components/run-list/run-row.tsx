import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusIcon } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { RunBadges } from "@/components/ui/run-badges";
import { RelativeTime } from "@/components/ui/time";
import { outcomeOf, runTerm } from "@/components/ui/vocabulary";
import { plural, spelledOut } from "@/server/platform/words";
import type { RunSummary } from "@/server/runs/read-runs";

function changeOf({ order: { coder }, outcome, plan }: RunSummary): string {
  if (plan.kind === "gate") return outcome?.gate ? `${plural(outcome.gate.changes, "requirement")} changed` : "a gate";
  if (outcome?.class === "NORMATIVE" || outcome?.class === "GENERAL") return "a question";
  switch (coder.kind) {
    case "none":
      return "no change";
    case "patch":
      return coder.name;
    case "ref":
      return coder.ref;
    case "lanes":
      return plural(coder.names.length, "lane");
    case "core":
      return "the built-in coder";
    case "agent":
      return coder.name;
    case "command":
      return "an agent from the command line";
  }
}

function factsOf(run: RunSummary, showProject: boolean): string {
  const { standard, tally } = run.outcome ?? {};
  return [
    showProject && run.project.name,
    standard && `${standard.id} ${standard.revision}`,
    run.outcome?.imported && "imported",
    changeOf(run),
    tally?.required && `${tally.satisfied} of ${plural(tally.required, "requirement")} satisfied`,
    tally?.deviated && `${tally.deviated} deviated`,
    tally?.unresolved && `${tally.unresolved} unresolved`,
  ]
    .filter(Boolean)
    .join(" · ");
}

interface RunRowProps {
  run: RunSummary;
  showProject: boolean;
  /** A line below the facts. */
  children?: ReactNode;
}

export function RunRow({ run, showProject, children }: RunRowProps): ReactNode {
  const outcome = outcomeOf(run);
  return (
    <li className="relative flex gap-3 px-4 py-2.5 last:rounded-b-lg hover:bg-canvas">
      <StatusIcon term={runTerm(outcome)} className="mt-0.5" />
      <div className="flex min-w-0 flex-1 flex-wrap items-start gap-x-4 gap-y-1.5">
        <div className="min-w-0 flex-1 basis-72">
          <Link href={links.run(run.id)} className="block font-medium after:absolute after:inset-0">
            <span className="line-clamp-2 wrap-anywhere">{spelledOut(run.order.request)}</span>
          </Link>
          <p className="mt-0.5 text-xs wrap-anywhere text-muted">
            {factsOf(run, showProject)} · <RelativeTime at={run.createdAt} />
          </p>
          {children}
        </div>
        <RunBadges run={outcome} />
      </div>
    </li>
  );
}
