import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { ListedTest } from "@/server/projects/suites/listed-tests";

export const RESULTS: Record<ListedTest["result"], { word: string; tone: Tone }> = {
  passed: { word: "Passed", tone: "good" },
  failed: { word: "Failed", tone: "bad" },
  errored: { word: "Errored", tone: "warn" },
  flaky: { word: "Flaky", tone: "warn" },
  skipped: { word: "Skipped", tone: "neutral" },
};

interface TestRowProps {
  id: string;
  /** Undefined for a bound test that the last run did not report. */
  test: ListedTest | undefined;
  why?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function TestRow({ id, test, why, checked, onChange }: TestRowProps): ReactNode {
  const name = test?.name ?? id;
  const { word, tone } = test ? RESULTS[test.result] : { word: "Not in the last run", tone: "warn" as const };
  return (
    <li>
      <label className="flex cursor-pointer items-start gap-2.5 px-4 py-2 hover:bg-subtle">
        <input
          type="checkbox"
          className="mt-0.5 size-4 shrink-0 accent-accent"
          checked={checked}
          onChange={(event) => onChange(event.target.checked)}
        />
        <span className="min-w-0 flex-1 wrap-anywhere">
          <span className="text-muted">{id.slice(0, -name.length)}</span>
          {name}
          {test && test.cases > 1 && <span className="text-xs text-muted"> · {test.cases} cases</span>}
          {why && <span className="block text-xs text-muted">Advice: {why}</span>}
        </span>
        <Badge tone={tone}>{word}</Badge>
      </label>
    </li>
  );
}
