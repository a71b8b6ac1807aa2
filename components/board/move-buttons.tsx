"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { LEGAL_MOVES, type Lane } from "@/server/boards/engine/lanes";
import type { WorkPackage } from "@/server/boards/engine/missions";
import { LANE_TERMS } from "./terms";
import type { MissionRef } from "./use-reviews";

interface MoveProps {
  at: MissionRef;
  work: WorkPackage;
}

interface MoveDialogProps {
  at: MissionRef;
  work: Pick<WorkPackage, "id" | "lane">;
  to: Lane;
  /** Overrides the transition matrix, and proposes a reason. */
  forced?: { reason: string };
  onClose: () => void;
}

export function MoveDialog({ at, work, to, forced, onClose }: MoveDialogProps): ReactNode {
  const [reason, setReason] = useState(forced?.reason ?? "");
  // The move is refused if another program moves the package while the dialog is open.
  const [expectedLane] = useState(work.lane);
  const move = useMutation(useTRPC().boards.move.mutationOptions({ onSuccess: onClose }));
  return (
    <FormDialog
      title={`Move ${work.id} to ${LANE_TERMS[to].word}`}
      description={`Appends one ${forced ? "forced " : ""}row to the mission's status log.${LEGAL_MOVES[to].length === 0 ? " This lane is final." : ""}`}
      submitLabel="Move"
      busy={move.isPending}
      error={move.error}
      onSubmit={() => move.mutate({ ...at, wp: work.id, to, reason, expectedLane, force: Boolean(forced) })}
      onClose={onClose}
    >
      <TextField
        label="Reason"
        hint="A review's result and a cancellation need one."
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}

export function MoveButtons({ at, work }: MoveProps): ReactNode {
  const [to, setTo] = useState<Lane | null>(null);
  const legal = LEGAL_MOVES[work.lane];
  return (
    <div className="flex flex-wrap gap-1.5">
      {legal.length === 0 && <p className="text-muted">This lane is final.</p>}
      {legal.map((lane) => (
        <Button
          needs="operator"
          key={lane}
          size="sm"
          icon={LANE_TERMS[lane].icon}
          aria-label={`Move to ${LANE_TERMS[lane].word}`}
          disabled={lane === "claimed" && work.waitingFor.length > 0}
          onClick={() => setTo(lane)}
        >
          {LANE_TERMS[lane].word}
        </Button>
      ))}
      {to && <MoveDialog at={at} work={work} to={to} onClose={() => setTo(null)} />}
    </div>
  );
}
