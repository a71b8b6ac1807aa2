import { CircleSlash, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import type { RunDetail } from "@/server/runs/read-runs";
import { isLive } from "./stages";

/** Stands in for a part that the run has yet to produce, or never did. */
export function NotReached({ run, what }: { run: RunDetail; what: string }): ReactNode {
  return (
    <Card>
      {isLive(run) ? (
        <EmptyState icon={Hourglass} title={`No ${what} yet`}>
          This fills in as the run goes on.
        </EmptyState>
      ) : (
        <EmptyState icon={CircleSlash} title={`No ${what}`}>
          The run&apos;s record ends before this point. The Audit tab shows how far it came.
        </EmptyState>
      )}
    </Card>
  );
}
