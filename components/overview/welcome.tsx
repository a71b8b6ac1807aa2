"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ExampleList } from "@/components/examples/example-list";
import { RunExampleButton } from "@/components/examples/run-example-button";
import { AddProjectButton } from "@/components/project/add-project-button";
import { useTRPC } from "@/components/trpc";
import { Card } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";

const STEPS = [
  { title: "Bind a standard", text: "Upload its text. Onus finds the provisions and how they relate." },
  { title: "Bind your tests", text: "A test counts only once Onus has seen it fail on broken source." },
  { title: "Turn on the gate", text: "It stops each pull request that breaks a provision, or weakens its test." },
];

export function Welcome(): ReactNode {
  const examples = useQuery(useTRPC().examples.list.queryOptions());
  const example = examples.data?.[0];
  const scenario = example?.scenarios[0];
  return (
    <>
      <Card>
        <div className="p-5 md:p-8">
          <h1 className="text-2xl font-semibold tracking-tight">Show that your code meets a standard</h1>
          <p className="mt-2 max-w-2xl text-base text-muted">
            Onus judges a change provision by provision, and keeps the evidence for every verdict. Where the evidence
            falls short it says so, and names the step that would settle it.
          </p>
          <div className="mt-5 flex flex-wrap gap-2">
            {example && scenario && (
              <RunExampleButton variant="primary" example={{ name: example.name, scenario: scenario.id }}>
                Run an example
              </RunExampleButton>
            )}
            <AddProjectButton>Add your own project</AddProjectButton>
          </div>
        </div>
        <ol className="grid gap-x-8 gap-y-4 border-t p-5 md:grid-cols-3 md:px-8">
          {STEPS.map(({ title, text }, index) => (
            <li key={title} className="flex gap-3">
              <span
                aria-hidden
                className="grid size-5 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-medium text-accent"
              >
                {index + 1}
              </span>
              <div>
                <p className="font-medium">{title}</p>
                <p className="text-muted">{text}</p>
              </div>
            </li>
          ))}
        </ol>
      </Card>
      <Loaded query={examples}>{(list) => <ExampleList examples={list} />}</Loaded>
    </>
  );
}
