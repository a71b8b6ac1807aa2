import clsx from "clsx";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { STANDING_TERMS } from "@/components/matrix/terms";
import { StatusBadge, StatusIcon } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { TONES } from "@/components/ui/tone";
import type { Counts, RowStatus } from "@/server/projects/matrix/matrix";
import type { Segment } from "../segments";
import type { Colours } from "./colours";

/** Nothing is known of these as the project is now. */
const UNCOLOURED: readonly RowStatus[] = ["STALE", "NOT_JUDGED", "UNDECLARED"];
/** Worst first. */
const TROUBLES = ["VIOLATED", "EVIDENCE_CONFLICT", "AMBIGUOUS", "NOT_DEMONSTRATED", "STALE"] as const;

/** For words under `marks`, narrowest first. A lead-in that several provisions share has a colour only if they agree. */
export function statusFill({ rows }: Pick<Colours, "rows">, marks: Segment["marks"]): string {
  const own = marks.filter(({ start, end }) => start === marks[0]?.start && end === marks[0].end);
  const [status, rival] = new Set(own.flatMap(({ instanceId }) => rows.get(instanceId)?.standing ?? []));
  return !status || rival || UNCOLOURED.includes(status) ? "" : TONES[STANDING_TERMS[status].tone].fill;
}

export function provisionIn({ matrix: { project, standard } }: Colours, instanceId: string): string {
  return links.projectProvision(project.id, { provision: instanceId, standard: standard.id });
}

interface StatusLinkProps {
  colours: Colours;
  instanceId: string;
  className: string;
}

/** A provision's status, which leads to its screen in the project. An informative one has none. */
export function StatusLink({ colours, instanceId, className }: StatusLinkProps): ReactNode {
  const row = colours.rows.get(instanceId);
  if (!row) return null;
  const term = STANDING_TERMS[row.standing];
  return (
    <Link
      href={provisionIn(colours, instanceId)}
      aria-label={`${term.word}: ${row.label} in ${colours.matrix.project.name}`}
      className={clsx("relative inline-flex font-sans select-none hover:underline", className)}
    >
      <StatusBadge term={term} />
    </Link>
  );
}

/** How many of a section's provisions have its worst trouble. */
export function SectionTrouble({ counts }: { counts: Counts | undefined }): ReactNode {
  const worst = counts && TROUBLES.find((status) => counts[status] > 0);
  if (!worst) return null;
  const term = STANDING_TERMS[worst];
  return (
    <span
      title={`${counts[worst]} ${term.word.toLowerCase()}`}
      className={clsx("flex items-center gap-0.5 text-xs tabular-nums", TONES[term.tone].text)}
    >
      <StatusIcon term={term} size={12} />
      {counts[worst]}
      <span className="sr-only"> {term.word.toLowerCase()} of </span>
    </span>
  );
}
