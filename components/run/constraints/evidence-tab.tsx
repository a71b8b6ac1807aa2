import type { ReactNode } from "react";
import type { RunDetail } from "@/server/runs/read-runs";
import { ImplementationPanel } from "./implementation-panel";
import { WatchPanel } from "./watch-panel";

/** For a change that names no standard, and so has no constraints. */
export function EvidenceTab({ run }: { run: RunDetail }): ReactNode {
  return (
    <div className="flex flex-col gap-4">
      <ImplementationPanel run={run} />
      <WatchPanel run={run} />
    </div>
  );
}
