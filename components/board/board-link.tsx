"use client";

import { useQuery } from "@tanstack/react-query";
import { SquareKanban } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";

/** Shows only for a project that has missions. */
export function BoardLink({ projectId }: { projectId: string }): ReactNode {
  const project = useQuery(useTRPC().boards.project.queryOptions({ projectId }));
  if (!project.data?.hasMissions) return null;
  return (
    <ButtonLink icon={SquareKanban} href={links.board(projectId)}>
      Board
    </ButtonLink>
  );
}
