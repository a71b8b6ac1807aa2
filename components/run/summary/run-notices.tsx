import type { ReactNode } from "react";
import { BrokenChainNotice } from "@/components/audit/chain-state";
import { SettleLink } from "@/components/standard/settle-link";
import { Notice } from "@/components/ui/notice";
import { Clause, Prose } from "@/components/ui/prose";
import { listSome } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { StaleNotice } from "./freshness";
import { ReviewNotice } from "./review-notice";

/** What a reader must know beside the verdict, gravest first. */
export function RunNotices({ run }: { run: RunDetail }): ReactNode {
  const { epochs, set, prePass, report, modelAnswer } = run.record;
  const { regressions = [], implementation } = epochs.at(-1) ?? {};
  // Without a packet, the Answer tab tells why a model's answer does not count.
  const gaps = set?.coverage.gaps ?? prePass?.gaps.filter(({ cause }) => cause !== modelAnswer?.outcome) ?? [];
  // The repair has a panel of its own.
  const notes = report?.notes.filter((note) => !note.endsWith("given its one repair.")) ?? [];
  return (
    <>
      <BrokenChainNotice chain={run.chain} />
      {regressions.length > 0 && (
        <Notice tone="bad" title="Regression outside the packet">
          {regressions.map(({ instanceId, label, grounds }) => (
            <p key={instanceId}>
              {label} is violated: <Prose>{grounds.join("; ")}</Prose>.
            </p>
          ))}
        </Notice>
      )}
      <ReviewNotice run={run} />
      <StaleNotice run={run} />
      {gaps.length > 0 && (
        <Notice tone="warn" title={set ? "Coverage is incomplete" : "The pre-pass fell short"}>
          {gaps.map(({ reason, nextStep, settleAt }, index) => (
            <p key={index}>
              <Clause>{reason}</Clause> {nextStep}
              <SettleLink at={settleAt} />
            </p>
          ))}
        </Notice>
      )}
      {implementation?.status === "UNVERIFIED" && (
        <Notice tone="warn" title="The implementation is unverified">
          <Clause>{implementation.reason}</Clause>
        </Notice>
      )}
      {implementation && implementation.touchedTests.length > 0 && (
        <Notice title="The change touched tests">
          Review {listSome(implementation.touchedTests)} before you rely on the project&apos;s tests.
        </Notice>
      )}
      {notes.length > 0 && (
        <Notice>
          {notes.map((note, index) => (
            <p key={index}>
              <Clause>{note}</Clause>
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}
