"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { Loaded } from "@/components/ui/states";
import { useUrlChoice, useUrlState } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import type { ListedTest } from "@/server/projects/suites/listed-tests";
import { matcher } from "@/server/projects/suites/matches";
import type { SuiteProvisions, TestProvisions } from "@/server/projects/suites/read-suite";
import type { SuiteRef } from "@/server/projects/suites/results";
import { TestName } from "./test-name";
import { TestResult } from "./test-result";

const TESTS_AT_FIRST = 50;
const VIEWS = [
  { value: "all", label: "All" },
  { value: "bound", label: "Bound" },
  { value: "claimed", label: "Name or quote a provision" },
] as const;

interface TestsPanelProps {
  target: SuiteRef & { standard: string };
  listed: ListedTest[];
}

function TestRow({
  target,
  test,
  own,
}: Pick<TestsPanelProps, "target"> & { test: ListedTest; own?: TestProvisions }): ReactNode {
  const linkTo = ({ instanceId, label }: TestProvisions["bound"][number]): ReactNode => (
    <Link
      key={instanceId}
      href={links.projectProvision(target.projectId, { provision: instanceId, standard: target.standard })}
      className="link"
    >
      {label}
    </Link>
  );
  return (
    <li className="flex flex-col gap-0.5 px-4 py-2">
      <p className="flex flex-wrap items-center gap-x-2">
        <TestName name={test.id} />
        {test.cases > 1 && <span className="text-xs text-muted">{test.cases} cases</span>}
        <TestResult result={test.result} />
      </p>
      {own && own.bound.length > 0 && (
        <p className="flex flex-wrap gap-x-3 text-xs leading-6 text-muted">Bound to {own.bound.map(linkTo)}</p>
      )}
      {own?.claimed.map((claim) => (
        <p key={claim.instanceId} className="text-xs leading-6 text-muted">
          {linkTo(claim)} is not bound to it. {claim.why}
        </p>
      ))}
    </li>
  );
}

function TestList({ target, listed, tests }: TestsPanelProps & Pick<SuiteProvisions, "tests">): ReactNode {
  const [query, setQuery] = useUrlText("q");
  const [view, setView] = useUrlChoice("view", ["all", "bound", "claimed"]);
  const [byId, matches] = [new Map(tests.map((test) => [test.id, test])), matcher(query)];
  const shown = listed.filter(({ id, parent }) => {
    const own = byId.get(id);
    return matches(id) && (view === "all" ? parent === null || own || query !== "" : own?.[view].length);
  });
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2">
        <TextField
          label="Search the tests"
          hideLabel
          type="search"
          placeholder="Search the tests"
          className="flex-1 basis-56"
          value={query}
          onChange={setQuery}
        />
        <Segmented label="Show" options={VIEWS} value={view} onChange={setView} />
      </div>
      <LongList key={`${view} ${query}`} items={shown} first={TESTS_AT_FIRST} empty="No test matches.">
        {(test) => <TestRow key={test.id} target={target} test={test} own={byId.get(test.id)} />}
      </LongList>
    </>
  );
}

/** A suite's tests, each with the provisions that it has to do with. */
export function TestsPanel({ target, listed }: TestsPanelProps): ReactNode {
  // Each run of the suite mounts this afresh, and what was read of the run before must not show.
  const query = useQuery(useTRPC().suites.provisions.queryOptions(target, { gcTime: 0 }));
  const [cameFrom] = useUrlState("provision");
  const provision = cameFrom ?? query.data?.firstOpen?.instanceId;
  return (
    <Panel
      title="Listed tests"
      description="A test is bound on the screen of its provision, beside its source."
      actions={
        provision && (
          <ButtonLink
            variant="primary"
            href={links.projectProvision(target.projectId, { provision, standard: target.standard })}
          >
            {cameFrom ? "Bind tests to the provision" : "Start binding"}
          </ButtonLink>
        )
      }
    >
      <Loaded query={query} rows={6}>
        {({ tests }) => <TestList {...{ target, listed, tests }} />}
      </Loaded>
    </Panel>
  );
}
