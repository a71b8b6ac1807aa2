"use client";

import { ListChecks } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { TextField } from "@/components/ui/fields";
import { LongList } from "@/components/ui/long-list";
import { Card } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { useUrlChoice, useUrlState } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import { plural, spelledOut } from "@/server/platform/words";
import type { ListedTest } from "@/server/projects/suites/listed-tests";
import type { ProvisionTests } from "@/server/projects/suites/read-suite";
import { matcher } from "./matches";
import { TestPicker } from "./test-picker";
import type { BindingScope } from "./use-bind";

const PROVISIONS_AT_FIRST = 100;
const VIEWS = [
  { value: "all", label: "All" },
  { value: "open", label: "SHALL, no check" },
  { value: "bound", label: "With tests" },
] as const;
const IN_VIEW: Record<(typeof VIEWS)[number]["value"], (provision: ProvisionTests) => boolean> = {
  all: () => true,
  open: ({ modality, tests, otherChecks, waived }) =>
    modality === "SHALL" && !waived && tests.length + otherChecks.length === 0,
  bound: ({ tests }) => tests.length > 0,
};

/** `5.` finds section 5 and what is under it, and not 1.5 or a provision that mentions it. */
function searchFor(query: string): (provision: ProvisionTests) => boolean {
  const section = /^\s*(\d+(?:\.\d+)*)\.?\s*$/.exec(query)?.[1];
  const matches = matcher(query);
  return ({ label, heading, text }) =>
    section
      ? [" ", "."].some((end) => `${heading} `.startsWith(section + end))
      : matches(`${label} ${heading} ${text}`);
}

function ProvisionRow({
  provision,
  current,
  onOpen,
}: {
  provision: ProvisionTests;
  current: boolean;
  onOpen: () => void;
}): ReactNode {
  const { label, modality, text, tests, suggestions } = provision;
  return (
    <li>
      <button
        type="button"
        aria-current={current}
        className="block w-full px-4 py-2 text-left -outline-offset-2 hover:bg-subtle aria-[current=true]:bg-subtle aria-[current=true]:shadow-[inset_2px_0_var(--color-accent)]"
        onClick={onOpen}
      >
        <span className="flex items-center gap-2">
          <span className="min-w-0 font-medium wrap-anywhere">{label}</span>
          <span className="flex-1 text-xs text-muted">{modality}</span>
          {tests.length > 0 ? (
            <Badge tone="accent">{plural(tests.length, "test")}</Badge>
          ) : (
            suggestions.length > 0 && <Badge>{suggestions.length} suggested</Badge>
          )}
        </span>
        <span className="line-clamp-2 text-xs wrap-anywhere text-muted">{spelledOut(text)}</span>
      </button>
    </li>
  );
}

interface ProvisionsTabProps {
  scope: BindingScope;
  provisions: ProvisionTests[];
  tests: Map<string, ListedTest>;
}

export function ProvisionsTab({ scope, provisions, tests }: ProvisionsTabProps): ReactNode {
  const [query, setQuery] = useUrlText("q");
  const [view, setView] = useUrlChoice("view", ["all", "open", "bound"]);
  const [named, setNamed] = useUrlState("provision");
  const [usuallyDecisive, setUsuallyDecisive] = useState(provisions.some(({ decisive }) => decisive));
  const [opened, setOpened] = useState(false);
  const open = ({ instanceId }: ProvisionTests): void => {
    setOpened(true);
    setNamed(instanceId);
  };

  const shown = provisions.filter(IN_VIEW[view]).filter(searchFor(query));
  const place = provisions.findIndex(({ instanceId, label }) => named === instanceId || named === label);
  const current = provisions[place];
  const later = new Set(provisions.slice(place + 1));
  const next = shown.find((provision) => later.has(provision));
  return (
    <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
      <Card role="region" aria-label="Provisions">
        <div className="flex flex-col gap-2 border-b px-4 py-3">
          <TextField
            label="Search the provisions"
            hideLabel
            type="search"
            placeholder="A section number, a label or words"
            value={query}
            onChange={setQuery}
          />
          <Segmented label="Show" options={VIEWS} value={view} onChange={setView} />
        </div>
        <div className="max-h-64 overflow-y-auto lg:max-h-128">
          <LongList items={shown} first={PROVISIONS_AT_FIRST} empty="No provision matches.">
            {(each) => (
              <ProvisionRow
                key={each.instanceId}
                provision={each}
                current={each === current}
                onOpen={() => open(each)}
              />
            )}
          </LongList>
        </div>
      </Card>
      {current ? (
        <TestPicker
          key={current.instanceId}
          {...{ scope, tests, usuallyDecisive }}
          provision={current}
          focusSearch={opened}
          onSaved={setUsuallyDecisive}
          onNext={next && (() => open(next))}
        />
      ) : (
        <Card>
          <EmptyState
            icon={ListChecks}
            title={named ? `${named} is not a normative provision here` : "Choose a provision"}
          >
            Pick the tests that show all of a provision. When they pass in a run, it is satisfied.
          </EmptyState>
        </Card>
      )}
    </div>
  );
}
