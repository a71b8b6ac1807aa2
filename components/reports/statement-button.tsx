"use client";

import { FileBadge } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { buttonClass } from "@/components/ui/button";

interface StatementButtonProps {
  projectId: string;
  standardId?: string;
  size?: "sm";
}

export function StatementButton({ projectId, standardId, size }: StatementButtonProps): ReactNode {
  return (
    <a download href={links.statement(projectId, standardId)} className={buttonClass({ size })}>
      <FileBadge aria-hidden size={14} />
      Conformance statement
    </a>
  );
}
