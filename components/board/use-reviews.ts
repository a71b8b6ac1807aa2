"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import { FRESHNESS, runTerm, type Term } from "@/components/ui/vocabulary";
import type { MissionReviews, ReviewState } from "@/server/boards/reviews/list";

const POLL_MS = 700;

export interface MissionRef {
  projectId: string;
  slug: string;
}
export type Reviews = MissionReviews;
export type PackageReview = Reviews["packages"][string];

export const isUnderway = (review: ReviewState | null | undefined): boolean =>
  review?.state === "QUEUED" || review?.state === "RUNNING";

export const reviewTerm = (review: ReviewState): Term => (review.staleBecause ? FRESHNESS.STALE : runTerm(review));

function isUnsettled({ packages, merged }: Reviews): boolean {
  const all = [merged, ...Object.values(packages).map(({ review }) => review)];
  return all.some((review) => isUnderway(review) || (review?.state === "FINISHED" && review.effect === null));
}

/** A review may be started from a terminal, and may leave the board's files as they were, so this is polled too. */
export function useReviews(at: MissionRef): Loadable<Reviews> {
  return useQuery(
    useTRPC().reviews.list.queryOptions(at, {
      refetchInterval: ({ state }) => (state.data && isUnsettled(state.data) ? POLL_MS : 4 * POLL_MS),
    }),
  );
}
