"use client";

import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox, TextField } from "@/components/ui/fields";
import { LongList } from "@/components/ui/long-list";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { listSome, plural, spelledOut } from "@/server/platform/words";
import type { ListedTest } from "@/server/projects/suites/listed-tests";
import type { ProvisionTests } from "@/server/projects/suites/read-suite";
import { matcher } from "./matches";
import { TestRow } from "./test-row";
import { useBind, type BindingScope } from "./use-bind";

const TESTS_AT_FIRST = 50;

interface TestPickerProps {
  scope: BindingScope;
  provision: ProvisionTests;
  tests: Map<string, ListedTest>;
  /** The last choice, which a provision without tests starts from. */
  usuallyDecisive: boolean;
  focusSearch: boolean;
  onSaved: (decisive: boolean) => void;
  onNext: (() => void) | undefined;
}

export function TestPicker({
  scope,
  provision,
  tests,
  usuallyDecisive,
  focusSearch,
  onSaved,
  onNext,
}: TestPickerProps): ReactNode {
  const { instanceId, label, heading, text, suggestions, otherChecks, waived } = provision;
  const [query, setQuery] = useState("");
  const [picked, setPicked] = useState(provision.tests);
  const [decisive, setDecisive] = useState(provision.tests.length > 0 ? provision.decisive : usuallyDecisive);
  const { bind, busy, error } = useBind(scope);

  const reasons = new Map(suggestions.map(({ test, why }) => [test, why]));
  const found = [...new Set([...provision.tests, ...reasons.keys(), ...tests.keys()])].filter(matcher(query));
  const toggle = (id: string, on: boolean): void =>
    setPicked(on ? [...picked, id] : picked.filter((each) => each !== id));
  const changed =
    picked.join("\n") !== provision.tests.join("\n") || (picked.length > 0 && decisive !== provision.decisive);
  const save = (then?: () => void): void =>
    bind([{ instanceId, tests: picked, decisive }], () => {
      onSaved(decisive);
      then?.();
    });

  return (
    <Panel title={label} description={heading}>
      <div className="flex flex-col gap-3 border-b px-4 py-3">
        <p className="wrap-anywhere">{spelledOut(text)}</p>
        {waived && <Notice tone="warn">It is declared not applicable, so its tests are not judged.</Notice>}
        {otherChecks.length > 0 && <Notice>These checks must pass too: {listSome(otherChecks)}.</Notice>}
        <TextField
          label="Search the tests"
          hideLabel
          type="search"
          placeholder={`Search ${plural(tests.size, "test")}`}
          autoFocus={focusSearch}
          value={query}
          onChange={setQuery}
        />
      </div>
      <div className="max-h-80 overflow-y-auto">
        <LongList key={query} items={found} first={TESTS_AT_FIRST} empty="No test has these words in its name.">
          {(id) => (
            <TestRow
              key={id}
              id={id}
              test={tests.get(id)}
              why={reasons.get(id)}
              checked={picked.includes(id)}
              onChange={(on) => toggle(id, on)}
            />
          )}
        </LongList>
      </div>
      <div className="flex flex-col gap-3 border-t px-4 py-3">
        <Checkbox
          label="A failure proves a violation"
          hint="For tests that fail for no other reason. Otherwise a failure proves nothing."
          checked={decisive}
          onChange={setDecisive}
        />
        <ErrorNotice error={error} />
        <div className="flex flex-wrap items-center gap-2">
          <Button needs="admin" variant="primary" busy={busy} disabled={!changed} onClick={() => save()}>
            Save
          </Button>
          {onNext && (
            <Button disabled={busy} onClick={() => (changed ? save(onNext) : onNext())}>
              {changed ? "Save and next" : "Next"}
            </Button>
          )}
          <p role="status" className="text-xs text-muted">
            {changed
              ? `${plural(picked.length, "test")} picked, not saved.`
              : `${plural(picked.length, "test")} bound.`}
            {picked.length > 1 && " Each must pass."}
          </p>
        </div>
      </div>
    </Panel>
  );
}
