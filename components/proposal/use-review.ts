"use client";

import { useEffect, useState } from "react";
import { z } from "zod";
import { orElse } from "@/server/platform/errors";
import { withDependents, type Item } from "@/server/runs/proposals/items";

const decisionSchema = z.enum(["accepted", "rejected"]);
export type Decision = z.infer<typeof decisionSchema>;

const savedSchema = z.object({
  /** In order, so that each can be undone. */
  steps: z.array(z.object({ ids: z.array(z.string()), decision: decisionSchema })),
  place: z.number().int(),
  /** The run that judges what was accepted. */
  judgedIn: z.string().nullable(),
});
type Saved = z.infer<typeof savedSchema>;

const FRESH: Saved = { steps: [], place: 0, judgedIn: null };

export interface Review extends Pick<Saved, "place" | "judgedIn"> {
  /** An item that needs a rejected one is rejected, whatever was said of it. */
  decisions: Map<string, Decision>;
  /** All that would be left out, were the review to end now. */
  leftOut: Set<string>;
  canUndo: boolean;
  goTo: (place: number) => void;
  /** Moves on to the next undecided item. */
  decide: (ids: string[], decision: Decision) => void;
  undo: () => void;
  setJudgedIn: (id: string | null) => void;
}

function decisionsOf(items: readonly Item[], steps: Saved["steps"]): Map<string, Decision> {
  const decisions = new Map(steps.flatMap(({ ids, decision }) => ids.map((id) => [id, decision] as const)));
  const rejected = [...decisions.keys()].filter((id) => decisions.get(id) === "rejected");
  for (const id of withDependents(items, rejected)) decisions.set(id, "rejected");
  return decisions;
}

/** A person's way through a proposal. This browser keeps it, and nothing counts until it is sent. */
export function useReview(runId: string, items: readonly Item[]): Review {
  const key = `onus-review-${runId}`;
  const [saved, setSaved] = useState(() =>
    orElse(() => savedSchema.parse(JSON.parse(localStorage.getItem(key) ?? "")), FRESH),
  );
  // A browser may refuse to store anything.
  useEffect(
    () => void (saved !== FRESH && orElse(() => localStorage.setItem(key, JSON.stringify(saved)), null)),
    [key, saved],
  );
  const { steps, place, judgedIn } = saved;
  const decisions = decisionsOf(items, steps);
  const unaccepted = items.filter(({ id }) => decisions.get(id) !== "accepted").map(({ id }) => id);
  return {
    ...{ place, judgedIn, decisions, leftOut: withDependents(items, unaccepted), canUndo: steps.length > 0 },
    goTo: (next) => setSaved({ ...saved, place: Math.max(0, Math.min(items.length - 1, next)) }),
    decide(ids, decision) {
      const taken = [...steps, { ids, decision }];
      const decided = decisionsOf(items, taken);
      const open = items.flatMap(({ id }, at) => (decided.has(id) ? [] : at));
      setSaved({ ...saved, steps: taken, place: open.find((at) => at >= place) ?? open[0] ?? place });
    },
    undo() {
      const at = items.findIndex(({ id }) => id === steps.at(-1)?.ids[0]);
      setSaved({ ...saved, steps: steps.slice(0, -1), place: at < 0 ? place : at });
    },
    setJudgedIn: (id) => setSaved((now) => ({ ...now, judgedIn: id })),
  };
}
