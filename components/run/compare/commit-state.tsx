"use client";

import { skipToken, useMutation, useQueryClient } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { RUN_STATES } from "@/components/ui/vocabulary";
import { isOpen } from "@/server/platform/jobs/job";
import { plural } from "@/server/platform/words";
import type { CommitSubject, Side } from "@/server/projects/matrix/compare/comparison";

/** Says what has not been judged on a commit, and offers to judge it. */
export function CommitState({ subject, side }: { subject: CommitSubject; side: Side }): ReactNode {
  const [trpc, queries] = [useTRPC(), useQueryClient()];
  const { project, commit, isJudged, lastRun } = subject;
  const refresh = (): Promise<void> => queries.invalidateQueries(trpc.compare.get.pathFilter());
  const verify = useMutation(trpc.runs.verify.mutationOptions({ onSuccess: refresh }));
  const underWay = lastRun && isOpen(lastRun.state) ? { id: lastRun.id } : null;
  useSubscription(
    trpc.runs.follow.subscriptionOptions(underWay ?? skipToken, {
      onData: ({ state }) => void (isOpen(state) || refresh()),
    }),
  );
  const { standard, counts } = side;
  const open = counts.NOT_JUDGED + counts.STALE;
  const runLink = lastRun && (
    <Link href={links.run(lastRun.id)} className="link">
      Open the run
    </Link>
  );
  if (underWay)
    return (
      <div role="status">
        <Notice tone="accent" title="This commit is being judged">
          {runLink}
        </Notice>
      </div>
    );
  if (!standard || (isJudged && open === 0)) return null;
  const unjudged = counts.STALE > 0 ? "was judged only under other settings" : "has not been judged";
  return (
    <>
      <Notice
        tone="warn"
        title={isJudged ? `This commit has ${plural(open, "provision")} left to judge` : `This commit ${unjudged}`}
        action={
          <Button
            needs="operator"
            size="sm"
            icon={ShieldCheck}
            busy={verify.isPending}
            onClick={() => verify.mutate({ projectId: project.id, standardId: standard.id, at: commit })}
          >
            Judge this commit
          </Button>
        }
      >
        <p>Its tests run in a private copy, with the dependencies that are installed now.</p>
        {lastRun && lastRun.state !== "FINISHED" && (
          <p>
            Last try: {RUN_STATES[lastRun.state].word.toLowerCase()}. {runLink}
          </p>
        )}
      </Notice>
      <ErrorNotice error={verify.error} />
    </>
  );
}
