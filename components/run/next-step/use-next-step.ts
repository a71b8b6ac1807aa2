"use client";

import type { RunDetail } from "@/server/runs/read-runs";
import { useApplied } from "../change/use-applied";
import { isLive } from "../stages";
import { useFreshness } from "../summary/freshness";
import { nextStepAfter, type RunStep } from "./next-step";
import { situationOf } from "./situation";

/** Null while the run goes on, and until it is known whether the checkout holds its change. */
export function useNextStep(run: RunDetail): RunStep | null {
  const applied = useApplied(run);
  const isStale = useFreshness(run).data?.state === "STALE";
  if (isLive(run) || applied === undefined) return null;
  return nextStepAfter(situationOf(run, { applied, isStale }));
}
