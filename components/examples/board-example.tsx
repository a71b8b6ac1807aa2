"use client";

import { useMutation } from "@tanstack/react-query";
import { Kanban } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";

export function BoardExample(): ReactNode {
  const router = useRouter();
  const create = useMutation(
    useTRPC().examples.createBoard.mutationOptions({
      onSuccess: ({ projectId, mission }) => router.push(links.board(projectId, { mission })),
    }),
  );
  return (
    <Panel
      title="A board, with verdicts as its reviews"
      description="The weather station's upgrade as a Spec Kitty mission, on real worktrees."
    >
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
        <ol className="min-w-64 flex-1 list-decimal space-y-1 pl-5 text-muted">
          <li>Review WP01, and it is approved. Review WP02, and it goes back to planned with the contradiction.</li>
          <li>
            In the worktree that WP02&apos;s card names, set <Code>MAX_PAYLOAD</Code> to 240 in{" "}
            <Code>src/limits.js</Code>.
          </li>
          <li>
            Move WP02 to Claimed, In progress and For review, and review it again. Do the same for WP03, which needs no
            edit.
          </li>
          <li>The mission is now at its accept step. Judge the merged tree.</li>
        </ol>
        <Button
          needs="operator"
          size="sm"
          icon={Kanban}
          busy={create.isPending || create.isSuccess}
          onClick={() => create.mutate()}
        >
          Open a fresh board
        </Button>
        <ErrorNotice error={create.error} className="w-full" />
      </div>
    </Panel>
  );
}
