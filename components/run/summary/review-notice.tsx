"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Prose } from "@/components/ui/prose";
import type { RunDetail } from "@/server/runs/read-runs";

const POLL_MS = 500;
const EFFECTS = { APPROVED: "approved", RETURNED: "returned to planned", NONE: "left in its lane" };

/** What a review did to its board, with the way back to the card. */
export function ReviewNotice({ run: { id, project, plan } }: { run: RunDetail }): ReactNode {
  const review = plan.kind === "review" ? plan.review : null;
  const { data } = useQuery(
    useTRPC().reviews.ofRun.queryOptions(
      { id },
      { enabled: Boolean(review), refetchInterval: ({ state }) => (state.data?.effect ? false : POLL_MS) },
    ),
  );
  if (!review) return null;
  const { mission, wp } = review;
  const outcome = data?.effect ? `${wp} was ${EFFECTS[data.effect]}` : `This run is the review of ${wp}`;
  return (
    <Notice tone="neutral" title={wp ? outcome : "This run judges the mission's lanes, merged"}>
      {wp && data?.note?.startsWith("The lane was left") && (
        <p>
          <Prose>{data.note}</Prose>
        </p>
      )}
      <Link className="text-accent underline" href={links.board(project.id, { mission, wp: wp ?? undefined })}>
        {wp ? `Open ${wp} on the board` : "Open the board"}
      </Link>
    </Notice>
  );
}
