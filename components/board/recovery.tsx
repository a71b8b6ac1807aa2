"use client";

import { useMutation } from "@tanstack/react-query";
import { Wrench } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Prose } from "@/components/ui/prose";
import type { Closing } from "@/server/boards/engine/authority";
import type { MissionView } from "@/server/boards/engine/missions";
import { CommandLine } from "./command-line";
import { MoveDialog } from "./move-buttons";
import { LANE_TERMS } from "./terms";
import type { MissionRef } from "./use-reviews";

function ClosingButtons({ at, closing }: { at: MissionRef; closing: Closing }): ReactNode {
  const [to, setTo] = useState<Closing["to"] | null>(null);
  const { wp, from } = closing;
  return (
    <div className="flex flex-wrap gap-1.5">
      {[...new Set([closing.to, "canceled"] as const)].map((lane) => (
        <Button key={lane} needs="operator" size="sm" icon={LANE_TERMS[lane].icon} onClick={() => setTo(lane)}>
          {lane === "done" ? `Mark ${wp} as done` : `Cancel ${wp}`}
        </Button>
      ))}
      {to && (
        <MoveDialog
          {...{ at, to }}
          work={{ id: wp, lane: from }}
          forced={{ reason: to === closing.to ? closing.reason : "" }}
          onClose={() => setTo(null)}
        />
      )}
    </div>
  );
}

/** Why a mission is blocked, and the way out. */
export function Recovery({ at, view: { next, fault } }: { at: MissionRef; view: MissionView }): ReactNode {
  const repair = useMutation(useTRPC().boards.repair.mutationOptions());
  const { remedy } = next;
  // What a repair said goes stale once the fault that it left is another.
  const said = repair.data?.filter((each) => each.fault?.code === fault?.code) ?? [];
  if (!remedy && said.length === 0) return null;
  return (
    <div className="flex flex-col gap-2 border-t p-4">
      {remedy && (
        <>
          <Notice
            tone={fault ? "bad" : "warn"}
            title={fault ? "This mission's board cannot be read" : "Nothing can be handed out"}
            action={
              remedy.kind === "repair" && (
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
            {next.because}
          </Notice>
          {remedy.kind === "close" && <ClosingButtons key={remedy.wp} at={at} closing={remedy} />}
          <CommandLine text={remedy.command} label="Copy the onus command" />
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
