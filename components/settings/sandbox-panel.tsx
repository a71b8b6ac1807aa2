import { RotateCw, ShieldCheck, ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Prose } from "@/components/ui/prose";
import type { Term } from "@/components/ui/vocabulary";
import type { SandboxState } from "@/server/platform/sandbox/state";

const STATES: Record<SandboxState["kind"], { term: Term; meaning: string }> = {
  ON: {
    term: { word: "On", tone: "good", icon: ShieldCheck },
    meaning:
      "The built-in coder's commands, the project's commands and its checks write only in the private copy, and reach no network unless the project allows it.",
  },
  OFF: {
    term: { word: "Turned off", tone: "warn", icon: ShieldOff },
    meaning:
      "`ONUS_SANDBOX=off` is set, so every command, a model's included, runs with your own rights. Unset it and start the server again to turn the sandbox on.",
  },
  MISSING: {
    term: { word: "Not available", tone: "warn", icon: ShieldOff },
    meaning: "Patch and verify runs go ahead, marked unsandboxed. The built-in coder is refused.",
  },
};

interface SandboxPanelProps {
  sandbox: SandboxState;
  checking: boolean;
  onCheck: () => unknown;
}

export function SandboxPanel({ sandbox, checking, onCheck }: SandboxPanelProps): ReactNode {
  const { term, meaning } = STATES[sandbox.kind];
  return (
    <Panel padded title="Sandbox" actions={<StatusBadge term={term} />}>
      <p className="text-muted">
        <Prose>{meaning}</Prose>
      </p>
      {sandbox.kind === "MISSING" && (
        <Notice tone="warn" className="mt-3" title={`There is none, since ${sandbox.reason}`}>
          <p>{sandbox.remedy}</p>
          <Button size="sm" icon={RotateCw} busy={checking} className="mt-2" onClick={() => void onCheck()}>
            Check again
          </Button>
        </Notice>
      )}
    </Panel>
  );
}
