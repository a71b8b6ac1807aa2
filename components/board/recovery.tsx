"use client";

import { useMutation } from "@tanstack/react-query";
import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Prose } from "@/components/ui/prose";
import type { MissionView } from "@/server/boards/engine/missions";
import { CommandLine } from "./command-line";
import type { MissionRef } from "./use-reviews";

/** Why an advance is blocked, and the ways out. */
export function Recovery({
  at,
  view: { advance, fault, answer, run },
}: {
  at: MissionRef;
  view: MissionView;
}): ReactNode {
  const repair = useMutation(useTRPC().boards.repair.mutationOptions());
  const { next_command, onus_command } = advance;
  // What a repair said goes stale once the fault that it left is another.
  const said = repair.data?.filter((each) => each.fault?.code === fault?.code) ?? [];
  if (advance.kind !== "blocked" && said.length === 0) return null;
  return (
    <div className="flex flex-col gap-2 border-t p-4">
      {advance.kind === "blocked" && (
        <>
          <Notice
            tone={fault ? "bad" : "warn"}
            title={fault ? "This mission's board cannot be read" : "Nothing can be handed out"}
            action={
              onus_command?.startsWith("onus board repair") && (
                <Button
                  needs="operator"
                  size="sm"
                  icon={Wrench}
                  busy={repair.isPending}
                  onClick={() => repair.mutate(at)}
                >
                  Repair
                </Button>
              )
            }
          >
            {fault?.message ?? run?.blockedReason ?? advance.guard_failures[0] ?? answer?.because}
          </Notice>
          <div className="grid gap-2 md:grid-cols-2">
            {onus_command && <CommandLine text={onus_command} label="Copy the onus command" />}
            {next_command && <CommandLine text={next_command} label="Copy the spec-kitty command" />}
          </div>
        </>
      )}
      <ErrorNotice error={repair.error} />
      {said.map(({ slug, message, outcome }) => (
        <Notice key={slug} tone={outcome === "needs_attention" ? "warn" : "good"}>
          <Prose>{message}</Prose>
        </Notice>
      ))}
    </div>
  );
}
