"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { Pencil, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { OpenProject } from "@/components/project/use-project";
import { useTRPC } from "@/components/trpc";
import { IconButton } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import { SuiteForm } from "./suite-form";
import { SuiteStatus } from "./suite-status";
import { TestsPanel } from "./tests-panel";

const POLL_MS = 500;

/** The chosen suite and, once it has listed its tests, what they have to do with one standard. */
export function SuiteSection({ project, standard }: { project: OpenProject; standard: string }): ReactNode {
  const trpc = useTRPC();
  const suites = Object.entries(project.settings.config.suites ?? {});
  const [wanted, setWanted] = useUrlState("suite");
  const [form, setForm] = useState<"edit" | "add" | null>(null);
  const [name, suite] = suites.find(([each]) => each === wanted) ?? suites[0] ?? [];
  const target = name === undefined ? undefined : { projectId: project.id, suite: name };
  const offers = useQuery(trpc.suites.offers.queryOptions({ id: project.id }));
  const state = useQuery(
    trpc.suites.state.queryOptions(target ?? skipToken, {
      refetchInterval: (query) => (query.state.data?.running ? POLL_MS : false),
    }),
  );
  const last = state.data?.last;
  const actions = name !== undefined && form === null && (
    <>
      {suites.length > 1 && (
        <Segmented
          label="Suite"
          options={suites.map(([value]) => ({ value, label: value }))}
          value={name}
          onChange={setWanted}
        />
      )}
      <IconButton
        needs="admin"
        icon={Pencil}
        label="Edit the suite"
        disabled={state.data?.running}
        onClick={() => setForm("edit")}
      />
      <IconButton needs="admin" icon={Plus} label="Add a suite" onClick={() => setForm("add")} />
    </>
  );
  return (
    <>
      <Panel
        title="Suite"
        description={!suite && "Run the project’s tests once, so that they can be bound to provisions."}
        actions={actions}
      >
        {target && suite && form === null ? (
          <Loaded query={state} rows={2}>
            {(loaded) => <SuiteStatus key={name} target={target} suite={suite} state={loaded} />}
          </Loaded>
        ) : (
          <Loaded query={offers}>
            {(found) => (
              <SuiteForm
                project={project}
                name={form === "edit" ? name : undefined}
                offers={found}
                onStarted={(started) => {
                  setWanted(suites.length > 0 ? started : null);
                  setForm(null);
                }}
                onCancel={suite && (() => setForm(null))}
              />
            )}
          </Loaded>
        )}
      </Panel>
      {target && last && last.tests.length > 0 && (
        <TestsPanel
          key={`${name} ${standard} ${last.finishedAt}`}
          target={{ ...target, standard }}
          listed={last.tests}
        />
      )}
    </>
  );
}
