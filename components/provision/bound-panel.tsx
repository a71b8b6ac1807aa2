"use client";

import type { ReactNode } from "react";
import { useMay } from "@/components/account/identity";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { ProvisionAt } from "@/server/projects/suites/look-up";
import type { BoundTest, ProvisionTests } from "@/server/projects/suites/provision-tests";
import { placesOf, TestItem } from "./test-item";
import { useBind } from "./use-bind";
import { useExcerpts } from "./use-excerpts";

const BOUND_BY = {
  line: "",
  check: "A check with a command of its own binds it. Edit that under Settings.",
  annotation: "Its annotation binds it. Edit that in the source.",
};

export function BoundPanel({
  at,
  tests: { bound, terms, suites },
}: {
  at: ProvisionAt;
  tests: ProvisionTests;
}): ReactNode {
  const { save, busy, error } = useBind(at);
  const excerpts = useExcerpts(at.projectId, placesOf(bound));
  const mayEdit = useMay("admin");
  const isMissing = ({ suite, result, boundBy }: BoundTest): boolean =>
    boundBy === "line" && !result && suites.some(({ name, listing }) => name === suite && listing === "current");
  return (
    <Panel title="Bound tests" count={bound.length} description={bound.length > 1 && "Each must pass."}>
      <ErrorNotice error={error ?? excerpts.error} className="mx-4 mt-3" />
      {bound.length === 0 && (
        <p className="px-4 py-3 text-muted">
          None yet. Read the candidates, and bind a test that shows all of the provision.
        </p>
      )}
      <ul className="divide-y">
        {bound.map((test) => {
          const { name, decisive, boundBy } = test;
          const suite = boundBy === "line" ? test.suite : null;
          const unbind = suite !== null && (
            <Button needs="admin" size="sm" disabled={busy} onClick={() => save({ suite, unbind: [name] })}>
              Unbind
            </Button>
          );
          return (
            <TestItem key={`${test.suite} ${boundBy} ${name}`} {...{ test, excerpts, terms }} action={unbind}>
              {isMissing(test) && <Notice tone="warn">The suite no longer has a test of this name.</Notice>}
              {suite !== null && mayEdit ? (
                <Checkbox
                  label="A failure proves a violation"
                  checked={decisive}
                  onChange={(on) => save({ suite, bind: [name], decisive: on })}
                />
              ) : (
                <p className="text-xs text-muted">
                  A failure proves {decisive ? "a violation" : "nothing"}. {BOUND_BY[boundBy]}
                </p>
              )}
            </TestItem>
          );
        })}
      </ul>
    </Panel>
  );
}
