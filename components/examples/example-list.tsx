"use client";

import type { ReactNode } from "react";
import type { Outputs } from "@/components/trpc";
import { Panel } from "@/components/ui/panel";
import { BoardExample } from "./board-example";
import { RunExampleButton } from "./run-example-button";

export function ExampleList({ examples }: { examples: Outputs["examples"]["list"] }): ReactNode {
  const panels = examples.map(({ name, title, description, isStory, scenarios }) => (
    <Panel key={name} title={title} description={description}>
      <ul className="divide-y">
        {scenarios.map((scenario, index) => (
          <li key={scenario.id} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
            <div className="min-w-0 flex-1">
              <h3 className="font-medium">
                {isStory && `${index + 1}. `}
                {scenario.title}
              </h3>
              <p className="text-muted">{scenario.description}</p>
              {"request" in scenario && (
                <p className="mt-0.5 text-xs text-muted">
                  Request: <q>{scenario.request}</q>
                </p>
              )}
            </div>
            <RunExampleButton size="sm" aria-label={`Run: ${scenario.title}`} example={{ name, scenario: scenario.id }}>
              Run
            </RunExampleButton>
          </li>
        ))}
      </ul>
    </Panel>
  ));
  return [...panels, <BoardExample key="board" />];
}
