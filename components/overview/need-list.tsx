import { CalendarClock, TriangleAlert, Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { LANE_TERMS } from "@/components/board/terms";
import { links } from "@/components/links";
import { StatusIcon } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { FRESHNESS, GATE_EFFECTS, PROPOSAL, STATUSES, type Term } from "@/components/ui/vocabulary";
import type { Need } from "@/server/overview/summary";
import { plural, spelledOut } from "@/server/platform/words";
import type { RowStatus } from "@/server/projects/matrix/matrix";

/** Its words, and the place where it is dealt with. */
export function needTerm(
  projectId: string,
  { kind, count, standardId: standard, target }: Need,
): Term & { href: string } {
  const counted = (one: string, many?: string): string =>
    `${plural(count, one, many)}${standard ? ` in ${standard}` : ""}`;
  const inMatrix = (status: RowStatus): string => links.matrix(projectId, { standard, status });
  const finding = (status: RowStatus): string => (target ? links.run(target) : inMatrix(status));
  const deviation = target ? links.projectProvision(projectId, { provision: target, standard }) : inMatrix("DEVIATED");
  const settings = links.projectSettings(projectId);
  switch (kind) {
    case "VIOLATION":
      return { ...STATUSES.VIOLATED, word: counted("violation"), href: finding("VIOLATED") };
    case "CONFLICT":
      return { ...STATUSES.EVIDENCE_CONFLICT, word: counted("evidence conflict"), href: finding("EVIDENCE_CONFLICT") };
    case "FAILED_CHANGE":
      return { ...STATUSES.VIOLATED, word: "The last run failed", href: finding("VIOLATED") };
    case "STALE": {
      const word = target ? "The last verdict is stale" : counted("stale status", "stale statuses");
      return { ...FRESHNESS.STALE, word, href: finding("STALE") };
    }
    case "EXPIRED":
      return { ...GATE_EFFECTS.EXPIRED, word: counted("expired deviation"), href: deviation };
    case "EXPIRING":
      return { tone: "warn", icon: CalendarClock, word: counted("expiring deviation"), href: deviation };
    case "FAULT":
      return { tone: "bad", icon: TriangleAlert, word: "Cannot be read", href: settings };
    case "UNBOUND":
      return { tone: "warn", icon: Unlink, word: `${counted("entry binds", "entries bind")} nothing`, href: settings };
    case "PROPOSAL":
      return { ...PROPOSAL, word: `A proposal of ${counted("item")} waits`, href: links.proposal(target ?? "") };
    case "BLOCKED": {
      const href = target ? links.board(projectId, { mission: target }) : `${links.board(projectId)}?show=blocked`;
      return { ...LANE_TERMS.blocked, word: counted("blocked mission"), href };
    }
  }
}

export function NeedList({ projectId, needs }: { projectId: string; needs: readonly Need[] }): ReactNode {
  if (needs.length === 0) return null;
  return (
    <ul aria-label="Needs a person" className="divide-y rounded-md border">
      {needs.map((need, index) => {
        const term = needTerm(projectId, need);
        return (
          <li key={index}>
            <Link href={term.href} className="group flex gap-2 rounded-md px-2.5 py-1.5 hover:bg-canvas">
              <StatusIcon term={term} size={14} className="mt-0.75" />
              <span className="line-clamp-3 min-w-0 wrap-anywhere">
                <span className="mr-1 font-medium group-hover:underline">{term.word}</span>{" "}
                <span className="text-muted">{spelledOut(need.detail)}</span>
              </span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
