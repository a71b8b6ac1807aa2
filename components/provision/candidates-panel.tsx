"use client";

import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Button, ButtonLink } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import { listSome } from "@/server/platform/words";
import type { ProvisionAt } from "@/server/projects/suites/look-up";
import type { ProvisionTests } from "@/server/projects/suites/provision-tests";
import { placesOf, TestItem } from "./test-item";
import { useBind } from "./use-bind";
import { useExcerpts } from "./use-excerpts";

interface CandidatesPanelProps {
  at: ProvisionAt;
  tests: ProvisionTests;
  search: string;
  onSearch: (text: string) => void;
  /** Left out where no more can be shown. */
  onMore?: () => void;
}

export function CandidatesPanel({ at, tests, search, onSearch, onMore }: CandidatesPanelProps): ReactNode {
  const { candidates, matching, terms, suites } = tests;
  const { save, busy, error } = useBind(at);
  const excerpts = useExcerpts(at.projectId, placesOf(candidates));
  const behind = suites.filter(({ listing }) => listing !== "current").map(({ name }) => name);
  const toTests = links.tests(at.projectId, { provision: at.provision, standard: at.standard, suite: behind[0] });
  if (suites.every(({ listing }) => listing === "none")) {
    return (
      <Panel title="Candidates">
        <EmptyState
          icon={FlaskConical}
          title="No tests are listed yet"
          action={<ButtonLink href={toTests}>List the tests</ButtonLink>}
        >
          Run the project’s tests once, and the likeliest for each provision show here.
        </EmptyState>
      </Panel>
    );
  }
  return (
    <Panel
      title="Candidates"
      description="Advice, from the words that they share with the provision. Most are wrong, so read before you bind."
      actions={
        <TextField
          label="Search the tests"
          hideLabel
          type="search"
          placeholder="Search the tests"
          maxLength={200}
          value={search}
          onChange={onSearch}
        />
      }
    >
      <ErrorNotice error={error ?? excerpts.error} className="mx-4 mt-3" />
      {behind.length > 0 && (
        <Notice
          className="mx-4 mt-3"
          action={
            <ButtonLink size="sm" href={toTests}>
              List again
            </ButtonLink>
          }
        >
          The listing of {listSome(behind)} is not of the tests as they are now, so some may be missing here.
        </Notice>
      )}
      {candidates.length === 0 && (
        <p className="px-4 py-3 text-muted">No other test{search && " has these words in its name"}.</p>
      )}
      <ol className="divide-y">
        {candidates.map((test) => (
          <TestItem
            key={`${test.suite} ${test.name}`}
            {...{ test, excerpts, terms }}
            action={
              <Button
                needs="admin"
                size="sm"
                disabled={busy}
                onClick={() => save({ suite: test.suite, bind: [test.name] })}
              >
                Bind
              </Button>
            }
          >
            {suites.length > 1 && <p className="text-xs text-muted">In the suite {test.suite}</p>}
          </TestItem>
        ))}
      </ol>
      {matching > candidates.length && (
        <div className="flex min-h-9 items-center gap-2 border-t px-4 py-1 text-xs text-muted">
          {candidates.length} of {matching}
          {onMore && (
            <Button variant="ghost" size="sm" onClick={onMore}>
              Show more
            </Button>
          )}
        </div>
      )}
    </Panel>
  );
}
