import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import type { RunDetail } from "@/server/runs/read-runs";
import { NotReached } from "../not-reached";
import { MarkedAnswer } from "./marked-answer";

export function CoderAnswer({ run }: { run: RunDetail }): ReactNode {
  const { report } = run.record;
  if (!report) return <NotReached run={run} what="answer" />;
  return (
    <Panel
      padded
      title="The coder's answer"
      description="Its own words, which decide nothing. Onus marks claims of compliance that the run does not support."
    >
      {report.answer ? <MarkedAnswer>{report.answer}</MarkedAnswer> : <p className="text-muted">It gave none.</p>}
    </Panel>
  );
}
