import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Prose } from "@/components/ui/prose";
import type { EpochRecord } from "@/server/audit/run-record";
import type { Regression } from "@/server/engine/verdict/judgement";
import { listSome } from "@/server/platform/words";
import { refKey } from "@/server/standards/provision-ref";

const MOST_TOLD = 5;
const TREES: Record<NonNullable<Regression["tree"]>, string> = {
  PROPOSED: " with the change's own tests and rules",
  REBUILT: " with the change's manifests",
};

function Lines({ regressions, fate }: { regressions: Regression[]; fate: string }): ReactNode {
  const others = regressions.slice(MOST_TOLD).map(({ label }) => label);
  return (
    <>
      {regressions.slice(0, MOST_TOLD).map((each) => (
        <p key={refKey(each)}>
          {each.label} {fate}
          {each.tree && TREES[each.tree]}
          {each.grounds.length > 0 && <Prose>{`: ${each.grounds.join("; ")}`}</Prose>}.
        </p>
      ))}
      {others.length > 0 && <p>So too {listSome(others)}.</p>}
    </>
  );
}

/** What the change made worse, apart from what was failing before it. */
export function RegressionNotices({ epoch: { regressions, alreadyFailing } }: { epoch: EpochRecord }): ReactNode {
  const violated = regressions.filter(({ status }) => status === "VIOLATED");
  const lost = regressions.filter(({ status }) => status !== "VIOLATED");
  return (
    <>
      {violated.length > 0 && (
        <Notice tone="bad" title={violated.some(({ tree }) => tree) ? "Regression" : "Regression outside the packet"}>
          <Lines regressions={violated} fate="is violated" />
        </Notice>
      )}
      {lost.length > 0 && (
        <Notice tone="warn" title="Evidence was lost">
          <Lines regressions={lost} fate="is no longer shown to be met" />
        </Notice>
      )}
      {alreadyFailing.length > 0 && (
        <Notice title="Already failing">
          {listSome(
            alreadyFailing.map(({ label }) => label),
            MOST_TOLD,
          )}{" "}
          failed before this run too. That is no regression.
        </Notice>
      )}
    </>
  );
}
