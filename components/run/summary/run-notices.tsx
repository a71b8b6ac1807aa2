import type { ReactNode } from "react";
import { BrokenChainNotice } from "@/components/audit/chain-state";
import { SettleLink } from "@/components/standard/settle-link";
import { Notice } from "@/components/ui/notice";
import { Clause } from "@/components/ui/prose";
import { proposalOf } from "@/server/audit/proposal";
import { listSome } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { isGate } from "../stages";
import { StaleNotice } from "./freshness";
import { RegressionNotices } from "./regression-notices";
import { ReviewNotice } from "./review-notice";

/** What a reader must know beside the verdict, gravest first. */
export function RunNotices({ run }: { run: RunDetail }): ReactNode {
  const { epochs, set, prePass, report, modelAnswer } = run.record;
  // A gate tells of what got worse in its own view.
  const epoch = isGate(run) ? undefined : epochs.at(-1);
  const implementation = epoch?.implementation;
  // Without a packet, the Answer tab tells why a model's answer does not count.
  const gaps = set?.coverage.gaps ?? prePass?.gaps.filter(({ cause }) => cause !== modelAnswer?.outcome) ?? [];
  // The repair has a panel of its own.
  const notes = report?.notes.filter((note) => !note.endsWith("given its one repair.")) ?? [];
  return (
    <>
      <BrokenChainNotice chain={run.chain} />
      {epoch && <RegressionNotices epoch={epoch} />}
      <ReviewNotice run={run} />
      <StaleNotice run={run} />
      {gaps.length > 0 && !isGate(run) && (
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
      {implementation && !proposalOf(epoch) && implementation.touchedTests.length > 0 && (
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
