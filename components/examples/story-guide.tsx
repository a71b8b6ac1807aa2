"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AddProjectButton } from "@/components/project/add-project-button";
import { useTRPC } from "@/components/trpc";
import type { RunSummary } from "@/server/runs/read-runs";
import { RunExampleButton } from "./run-example-button";

/** On a run that is a step of an example's story: what it shows, and the step after it. */
export function StoryGuide({ run: { project, order, plan } }: { run: RunSummary }): ReactNode {
  const examples = useQuery(useTRPC().examples.list.queryOptions(undefined, { enabled: Boolean(project.example) }));
  const story = examples.data?.find(({ name, isStory }) => isStory && name === project.example);
  const steps = story?.scenarios ?? [];
  const place = steps.findIndex((each) =>
    "request" in each ? each.request === order.request : plan.kind === "gate" && project.name.includes("pull-request"),
  );
  const [step, next] = [steps[place], steps[place + 1]];
  if (!story || !step) return null;
  return (
    <aside
      aria-label="The example's story"
      className="flex flex-wrap items-center gap-x-6 gap-y-2 rounded-lg border border-dashed border-line-strong px-4 py-3"
    >
      <div className="min-w-0 flex-1 basis-80">
        <p className="font-medium">
          <span className="text-accent">
            Step {place + 1} of {steps.length}.
          </span>{" "}
          {step.title}
        </p>
        <p className="text-muted">{step.description}</p>
      </div>
      {next ? (
        <RunExampleButton key={next.id} example={{ name: story.name, scenario: next.id }}>
          Next: {next.title}
        </RunExampleButton>
      ) : (
        <AddProjectButton>Add your own project</AddProjectButton>
      )}
    </aside>
  );
}
