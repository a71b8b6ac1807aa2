import { CircleHelp, Clock } from "lucide-react";
import { APPLICABILITIES, FRESHNESS, STATUSES, type Term } from "@/components/ui/vocabulary";
import type { RowStatus } from "@/server/projects/matrix/matrix";

export const STANDING_TERMS: Record<RowStatus, Term> = {
  ...STATUSES,
  STALE: FRESHNESS.STALE,
  NOT_JUDGED: { word: "Not judged", tone: "accent", icon: Clock },
  UNDECLARED: { word: "Undeclared", tone: "neutral", icon: CircleHelp },
  NOT_APPLICABLE: APPLICABILITIES.NOT_APPLICABLE,
};

export const STANDING_FILLS: Record<RowStatus, string> = {
  SATISFIED: "bg-good",
  VIOLATED: "bg-bad",
  EVIDENCE_CONFLICT: "bg-doubt",
  AMBIGUOUS: "bg-doubt/60",
  NOT_DEMONSTRATED: "bg-warn",
  DEVIATED: "bg-[repeating-linear-gradient(135deg,var(--color-warn)_0_3px,var(--color-warn-soft)_3px_5px)]",
  STALE: "bg-warn/40",
  NOT_JUDGED: "bg-accent/50",
  UNDECLARED: "bg-line",
  NOT_APPLICABLE: "bg-muted/60",
};
