"use client";

import { Lightbulb } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { LongList } from "@/components/ui/long-list";
import { ErrorNotice } from "@/components/ui/notice";
import { Card, Panel } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import { plural, spelledOut } from "@/server/platform/words";
import type { ListedTest } from "@/server/projects/suites/listed-tests";
import type { ProvisionTests } from "@/server/projects/suites/read-suite";
import type { Suggestion } from "@/server/projects/suites/suggestion";
import { TestRow } from "./test-row";
import { useBind, type BindingScope } from "./use-bind";

const PROVISIONS_AT_FIRST = 50;
const SOURCES = [
  { source: "annotation", words: "from annotations" },
  { source: "label", words: "from labels" },
  { source: "wording", words: "from wording" },
] as const;

function keyOf({ instanceId, test }: Suggestion): string {
  return `${instanceId}\n${test}`;
}

interface SuggestionsTabProps {
  scope: BindingScope;
  provisions: ProvisionTests[];
  tests: Map<string, ListedTest>;
}

export function SuggestionsTab({ scope, provisions, tests }: SuggestionsTabProps): ReactNode {
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const [decisive, setDecisive] = useState(false);
  const [accepted, setAccepted] = useState(0);
  const { bind, busy, error } = useBind(scope);
  const advised = provisions.filter(({ suggestions }) => suggestions.length > 0);
  const all = advised.flatMap(({ suggestions }) => suggestions);
  const isChosen = (suggestion: Suggestion): boolean => chosen.has(keyOf(suggestion));
  const count = all.filter(isChosen).length;
  const choose = (some: Suggestion[], on: boolean): void => {
    const keys = new Set(some.map(keyOf));
    setChosen(new Set(on ? [...chosen, ...keys] : [...chosen].filter((key) => !keys.has(key))));
  };
  const accept = (): void => {
    const picks = advised
      .filter(({ suggestions }) => suggestions.some(isChosen))
      .map((provision) => ({
        instanceId: provision.instanceId,
        tests: [...provision.tests, ...provision.suggestions.filter(isChosen).map(({ test }) => test)],
        decisive: provision.tests.length > 0 ? provision.decisive : decisive,
      }));
    bind(picks, () => {
      setAccepted(count);
      setChosen(new Set());
    });
  };

  if (all.length === 0) {
    return (
      <Card>
        <EmptyState icon={Lightbulb} title={accepted > 0 ? `${plural(accepted, "test")} bound` : "Nothing to suggest"}>
          Onus suggests a test whose name holds a provision’s label or its words, or that carries a Duvet annotation.
        </EmptyState>
      </Card>
    );
  }
  return (
    <Panel
      title="Advice"
      description="Onus has read the names of these tests, and not what they check. Accept one only if it shows the provision."
    >
      <div className="flex flex-wrap gap-x-6 gap-y-2 border-b px-4 py-3">
        {SOURCES.map(({ source, words }) => {
          const some = all.filter((each) => each.source === source);
          return (
            some.length > 0 && (
              <Checkbox
                key={source}
                label={`Select ${some.length} ${words}`}
                checked={some.every(isChosen)}
                onChange={(on) => choose(some, on)}
              />
            )
          );
        })}
      </div>
      <LongList items={advised} first={PROVISIONS_AT_FIRST}>
        {({ instanceId, label, modality, text, suggestions, tests: bound }) => (
          <li key={instanceId} className="grid md:grid-cols-2">
            <div className="min-w-0 px-4 py-2 wrap-anywhere">
              <p className="font-medium">
                {label}{" "}
                <span className="text-xs font-normal text-muted">
                  {modality}
                  {bound.length > 0 && ` · ${plural(bound.length, "test")} bound`}
                </span>
              </p>
              <p className="text-muted">{spelledOut(text)}</p>
            </div>
            <ul aria-label={`Suggested for ${label}`}>
              {suggestions.map((each) => (
                <TestRow
                  key={each.test}
                  id={each.test}
                  test={tests.get(each.test)}
                  why={each.why}
                  checked={isChosen(each)}
                  onChange={(on) => choose([each], on)}
                />
              ))}
            </ul>
          </li>
        )}
      </LongList>
      <div className="sticky bottom-0 flex flex-wrap items-center gap-x-6 gap-y-2 rounded-b-lg border-t bg-surface px-4 py-3">
        <ErrorNotice error={error} className="w-full" />
        <Button needs="admin" variant="primary" busy={busy} disabled={count === 0} onClick={accept}>
          Accept {count > 0 ? plural(count, "suggestion") : "suggestions"}
        </Button>
        <Checkbox label="A failure proves a violation" checked={decisive} onChange={setDecisive} />
        <p role="status" className="text-xs text-muted">
          {accepted > 0 && count === 0 && `${plural(accepted, "test")} bound.`}
        </p>
      </div>
    </Panel>
  );
}
