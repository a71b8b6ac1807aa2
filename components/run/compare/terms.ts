import { CircleSlash2, Clock, Diff, Equal, TrendingDown, TrendingUp } from "lucide-react";
import { outcomeOf, regressionTerms, verdictTerm, type Term } from "@/components/ui/vocabulary";
import { changeWords } from "@/server/audit/describe";
import { spelledOut } from "@/server/platform/words";
import type { Commit, Difference } from "@/server/projects/matrix/compare/comparison";
import type { RunSummary } from "@/server/runs/read-runs";

export const SIDES = ["a", "b"] as const;
export type SideKey = (typeof SIDES)[number];

export const DIFFERENCE_TERMS: Record<Difference, Term> = {
  WORSE: { word: "Worse in B", tone: "bad", icon: TrendingDown },
  BETTER: { word: "Better in B", tone: "good", icon: TrendingUp },
  OTHER: { word: "Differs", tone: "accent", icon: Diff },
  ONE_SIDED: { word: "On one side only", tone: "neutral", icon: CircleSlash2 },
  UNJUDGED: { word: "Needs judging", tone: "neutral", icon: Clock },
  SAME: { word: "Same", tone: "neutral", icon: Equal },
};

/** What tells a run from its neighbours comes first, since a list cuts a long line. */
export function runOption(run: RunSummary): string {
  const { createdAt, project, order } = run;
  const outcome = outcomeOf(run);
  const parts = [
    [...regressionTerms(outcome), verdictTerm(outcome)].map(({ word }) => word).join(", "),
    order.at ? `commit ${order.at.commit.slice(0, 7)}` : order.coder.kind !== "none" && changeWords(order.coder),
    project.name,
    new Date(createdAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" }),
    order.request.slice(0, 60),
  ];
  return spelledOut(parts.filter(Boolean).join(" · "));
}

export function commitOption({ commit, subject }: Commit, name: string = commit.slice(0, 7)): string {
  return spelledOut(`${name} · ${subject.slice(0, 80)}`);
}
