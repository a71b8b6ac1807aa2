"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { listSome, plural } from "@/server/platform/words";
import { useSave, type OpenProject } from "./use-project";

const FIRST_PROBLEMS = 5;
const TITLES = {
  implementation: "Cited by the source",
  test: "Cited by a test",
  exception: "Exceptions",
  todo: "To do",
};

function SuiteSwitches({ project }: { project: OpenProject }): ReactNode {
  const { suites = {}, sandbox } = project.settings.config;
  const { save, status } = useSave(project, () => undefined);
  const all = Object.entries(suites);
  if (all.length === 0)
    return (
      <p className="border-t px-4 py-2.5 text-muted">
        Add a suite under Tests, and test annotations can bind its tests.
      </p>
    );
  return (
    <ul className="divide-y border-t">
      {all.map(([name, suite]) => (
        <li key={name} className="flex flex-wrap items-center gap-2 px-4 py-2">
          <span className="min-w-0 flex-1 basis-48 wrap-anywhere">
            Test annotations {suite.annotations ? "bind" : "do not bind"} the tests of{" "}
            <span className="font-medium">{name}</span>.
          </span>
          <Button
            needs="admin"
            size="sm"
            busy={status.busy}
            aria-label={`Turn annotations ${suite.annotations ? "off" : "on"} for ${name}`}
            onClick={() =>
              save({
                action: "suite",
                name,
                suite: { ...suite, annotations: !suite.annotations },
                readable: sandbox?.readable ?? [],
              })
            }
          >
            Turn {suite.annotations ? "off" : "on"}
          </Button>
          <ErrorNotice error={status.error} className="w-full" />
        </li>
      ))}
    </ul>
  );
}

/** Left out for a project that has no annotations and asks for none. */
export function AnnotationsPanel({ project }: { project: OpenProject }): ReactNode {
  const { areRules, counts, problems, unbound } = project.settings.annotations;
  const total = counts.reduce((sum, { annotations }) => sum + annotations, 0);
  if (!areRules && total + problems.length + unbound.length === 0) return null;
  return (
    <Panel
      title="Annotations"
      count={total || undefined}
      description={
        areRules
          ? "Comments in the source that quote a provision. An exception is a deviation."
          : "Comments in the source that quote a provision. They show where, and decide nothing until they are turned on."
      }
    >
      <dl className="grid grid-cols-2 gap-x-4 gap-y-3 px-4 py-3 sm:grid-cols-4">
        {counts.map(({ type, provisions }) => (
          <div key={type}>
            <dt className="text-xs text-muted">{TITLES[type]}</dt>
            <dd className="font-medium tabular-nums">{plural(provisions, "provision")}</dd>
          </div>
        ))}
      </dl>
      {problems.length > 0 && (
        <div className="border-t">
          <LongList items={problems} first={FIRST_PROBLEMS}>
            {({ message, blocking }) => (
              <li key={message} className="flex flex-wrap items-start gap-x-3 gap-y-1 px-4 py-2">
                <span className="min-w-0 flex-1 basis-64 wrap-anywhere">{message}</span>
                {blocking && <Badge tone="warn">Holds back the verdict</Badge>}
              </li>
            )}
          </LongList>
        </div>
      )}
      {unbound.length > 0 && (
        <p className="border-t px-4 py-2.5 text-xs wrap-anywhere text-muted">
          Also cited, and not bound:{" "}
          {listSome(unbound.map(({ document, annotations }) => `${document} (${annotations})`))}.
        </p>
      )}
      <SuiteSwitches project={project} />
    </Panel>
  );
}
