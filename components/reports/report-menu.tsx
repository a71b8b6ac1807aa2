"use client";

import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";

type Subject = { runId: string } | { projectId: string; standardId: string };

function addressOf(subject: Subject, format: string): string {
  return "runId" in subject
    ? `/api/reports/runs/${subject.runId}?format=${format}`
    : `/api/reports/matrix/${subject.projectId}?${new URLSearchParams({ standard: subject.standardId, format })}`;
}

export function ReportMenu({ of, size }: { of: Subject; size?: "sm" }): ReactNode {
  const { data: formats } = useQuery(useTRPC().reports.formats.queryOptions(undefined, { staleTime: Infinity }));
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button icon={Download} size={size} disabled={!formats}>
          Download report
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        className="z-40 rounded-lg border bg-surface p-1 shadow-xl"
      >
        {formats?.map(({ format, title, purpose }) => (
          <DropdownMenu.Item key={format} asChild>
            <a
              download
              href={addressOf(of, format)}
              className="flex items-baseline gap-2 rounded-md px-2 py-1.5 text-sm data-highlighted:bg-subtle"
            >
              <span className="w-20 font-medium">{title}</span>
              <span className="text-xs text-muted">{purpose}</span>
            </a>
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
