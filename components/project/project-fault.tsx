"use client";

import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

interface ProjectFaultProps {
  fault: string;
  busy: boolean;
  onRetry: () => unknown;
}

export function ProjectFault({ fault, busy, onRetry }: ProjectFaultProps): ReactNode {
  return (
    <Notice
      tone="bad"
      title="Onus cannot read this project"
      action={
        <Button size="sm" icon={RotateCw} busy={busy} onClick={() => void onRetry()}>
          Read it again
        </Button>
      }
    >
      <p className="whitespace-pre-wrap">{fault}</p>
      <p className="mt-1 text-muted">No run can start until that is mended. Earlier runs and their trails are kept.</p>
    </Notice>
  );
}
