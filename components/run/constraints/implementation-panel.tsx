import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { Panel } from "@/components/ui/panel";
import { Clause } from "@/components/ui/prose";
import { CHECK_OUTCOMES, IMPLEMENTATIONS } from "@/components/ui/vocabulary";
import type { ProjectCommand } from "@/server/engine/evidence/evidence";
import { listSome } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { isLive } from "../stages";
import { CommandOutput } from "./command-output";
import { EvidenceItem } from "./evidence-item";

function sentenceOf({ purpose, ending, probed, altered }: ProjectCommand): string {
  return [
    `The ${purpose} command ${ending}.`,
    probed && "Onus found it; onus.json does not declare it.",
    altered.length > 0 && `It rewrote ${listSome(altered)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function ImplementationPanel({ run }: { run: RunDetail }): ReactNode {
  const { implementation, commands = [] } = run.record.epochs.at(-1) ?? {};
  const pending = isLive(run) ? "not assessed yet" : "the run ended before this was assessed";
  return (
    <Panel
      padded
      title="Implementation evidence"
      actions={implementation && <StatusBadge term={IMPLEMENTATIONS[implementation.status]} />}
    >
      <div className="flex flex-col gap-3">
        <p className="wrap-anywhere text-muted">
          <Clause>{implementation?.reason ?? pending}</Clause>
        </p>
        {commands.map((command, index) => (
          <EvidenceItem key={index} term={CHECK_OUTCOMES[command.outcome]} sentence={sentenceOf(command)}>
            <CommandOutput result={command} />
          </EvidenceItem>
        ))}
      </div>
    </Panel>
  );
}
