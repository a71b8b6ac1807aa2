import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Prose } from "@/components/ui/prose";
import { RelativeTime } from "@/components/ui/time";
import type { ReviewState } from "@/server/boards/reviews/list";
import { reviewTerm } from "./use-reviews";

const EFFECTS: Record<NonNullable<ReviewState["effect"]>, string> = {
  APPROVED: "It approved the package.",
  RETURNED: "It sent the package back to planned.",
  NONE: "No lane changed.",
};

/** A review's verdict, with the contradiction or the missing evidence. */
export function ReviewResult({ review, ofPackage }: { review: ReviewState; ofPackage?: boolean }): ReactNode {
  const { id, createdAt, effect, note, staleBecause } = review;
  return (
    <div className="flex flex-col gap-1.5 text-xs">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted">
        <StatusBadge term={reviewTerm(review)} />
        <RelativeTime at={createdAt} />
        <Link className="link" href={links.run(id)}>
          Open the run
        </Link>
      </p>
      {staleBecause && <p className="wrap-anywhere">It passed, but no longer counts. {staleBecause.join(" ")}</p>}
      {note && !staleBecause && (
        <p className="wrap-anywhere">
          {ofPackage && effect && <span className="font-medium">{EFFECTS[effect]} </span>}
          <Prose>{note}</Prose>
        </p>
      )}
    </div>
  );
}
