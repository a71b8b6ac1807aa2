import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TestName } from "@/components/suite/test-name";
import { TestResult } from "@/components/suite/test-result";
import type { BoundTest } from "@/server/projects/suites/provision-tests";
import type { ExcerptPlace } from "@/server/projects/suites/source-file";
import { SourceExcerpt } from "./source-excerpt";
import type { Excerpts } from "./use-excerpts";

type ShownTest = Omit<BoundTest, "decisive" | "boundBy">;

export function placesOf(tests: readonly ShownTest[]): ExcerptPlace[] {
  return tests.flatMap(({ file, line, endLine }) => (file && line && endLine ? { file, line, endLine } : []));
}

interface TestItemProps {
  test: ShownTest;
  excerpts: Excerpts;
  terms: readonly string[];
  action?: ReactNode;
  children?: ReactNode;
}

export function TestItem({ test, excerpts, terms, action, children }: TestItemProps): ReactNode {
  const [place] = placesOf([test]);
  return (
    <li aria-label={test.name} className="flex flex-col gap-2 px-4 py-3">
      <div className="flex items-start gap-3">
        <p className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 self-center">
          <TestName name={test.name} />
          {test.result && <TestResult result={test.result} />}
        </p>
        {action}
      </div>
      {test.why && (
        <p className={test.isOutdated ? "flex gap-1.5 text-xs text-warn" : "text-xs text-muted"}>
          {test.isOutdated && <TriangleAlert aria-hidden size={14} className="shrink-0" />}
          {test.why}
        </p>
      )}
      {place ? (
        <SourceExcerpt {...place} text={excerpts.textAt(place)} terms={terms} />
      ) : (
        <p className="text-xs text-muted">Onus cannot tell where it is declared.</p>
      )}
      {children}
    </li>
  );
}
