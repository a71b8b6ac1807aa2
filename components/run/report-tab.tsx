import type { ReactNode } from "react";
import { ReportMenu } from "@/components/reports/report-menu";
import { CopyButton } from "@/components/ui/copy-button";
import { Panel } from "@/components/ui/panel";
import { TextBlock } from "@/components/ui/text-block";
import type { RunDetail } from "@/server/runs/read-runs";
import { NotReached } from "./not-reached";

export function ReportTab({ run }: { run: RunDetail }): ReactNode {
  const written = run.record.report;
  if (!written) return <NotReached run={run} what="report" />;
  const report = [written.answer, written.report].filter(Boolean).join("\n\n");
  return (
    <Panel
      title="Text report"
      description="As the command line prints it, for a review or a ticket."
      actions={
        <>
          <CopyButton showLabel label="Copy report" text={report} />
          <ReportMenu size="sm" of={{ runId: run.id }} />
        </>
      }
    >
      <TextBlock label="The report" className="px-4">
        {report}
      </TextBlock>
    </Panel>
  );
}
