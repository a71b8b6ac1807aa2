import type { ReactNode } from "react";
import { TestNames } from "@/components/suite/test-name";
import { StatusBadge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { Prose } from "@/components/ui/prose";
import { TextBlock } from "@/components/ui/text-block";
import { COUNTEREXAMPLE_OUTCOMES } from "@/components/ui/vocabulary";
import type { CounterexampleResult } from "@/server/engine/evidence/trials/results";
import { shortNames } from "@/server/projects/suites/short-names";

const MOST_TESTS = 5;
/** The badge has said this much. */
const RESTATED = /^it (is stale|was not tried): /;

function Reason({
  result: { outcome, ending },
  catchers,
}: {
  result: CounterexampleResult;
  catchers: string[];
}): ReactNode {
  if (outcome === "SURVIVED") return <span>the tests passed on this</span>;
  if (outcome !== "CAUGHT") return <Prose>{`it ${ending}`.replace(RESTATED, "")}</Prose>;
  return catchers.length > 1 ? (
    `by ${catchers.length} tests`
  ) : (
    <>
      by{" "}
      <Code>
        <TestNames names={catchers} />
      </Code>
    </>
  );
}

/** How a counterexample fared, and why. */
export function Outcome({ result }: { result: CounterexampleResult }): ReactNode {
  const catchers = [...new Set(result.caughtBy.flatMap(({ checkId, tests }) => (tests.length > 0 ? tests : checkId)))];
  const short = shortNames(catchers);
  return (
    <div className="wrap-anywhere">
      <p>
        <StatusBadge term={COUNTEREXAMPLE_OUTCOMES[result.outcome]} className="mr-1 align-top" />{" "}
        <Reason result={result} catchers={catchers} />
      </p>
      {catchers.length > 1 && (
        <ul className="mt-1 list-disc pl-5 font-mono text-xs leading-5 marker:text-muted">
          {catchers.slice(0, MOST_TESTS).map((name) => (
            <li key={name}>
              <TestNames names={[name]} short={short} />
            </li>
          ))}
          {catchers.length > MOST_TESTS && <li>and {catchers.length - MOST_TESTS} more</li>}
        </ul>
      )}
    </div>
  );
}

/** What the test that caught it said, or why it did not build. */
export function OutcomeMessage({ result: { outcome, message } }: { result: CounterexampleResult }): ReactNode {
  if (!message) return null;
  const label = outcome === "CAUGHT" ? "What the test said" : "What went wrong";
  return (
    <details open={outcome !== "CAUGHT"}>
      <summary className="w-fit text-xs text-muted">{label}</summary>
      <TextBlock label={label} className="mt-1.5 max-h-64 rounded-md border bg-canvas">
        {message}
      </TextBlock>
    </details>
  );
}
