import {
  Ban,
  Circle,
  CircleCheck,
  CircleCheckBig,
  CircleDashed,
  CircleDot,
  CirclePlay,
  Eye,
  Flag,
  Hand,
  Hourglass,
  OctagonPause,
  PencilRuler,
  TriangleAlert,
} from "lucide-react";
import type { Term } from "@/components/ui/vocabulary";
import type { LaneOrUnseeded } from "@/server/boards/engine/lanes";
import type { BoardAnswer, Envelope, Fault, Outlook } from "@/server/boards/engine/missions";

/** In the order in which a board shows them. */
export const LANE_TERMS: Record<LaneOrUnseeded, Term> = {
  genesis: { word: "Unseeded", tone: "neutral", icon: CircleDashed },
  planned: { word: "Planned", tone: "neutral", icon: Circle },
  claimed: { word: "Claimed", tone: "accent", icon: Hand },
  in_progress: { word: "In progress", tone: "accent", icon: CircleDot },
  for_review: { word: "For review", tone: "accent", icon: Hourglass },
  in_review: { word: "In review", tone: "accent", icon: Eye },
  approved: { word: "Approved", tone: "good", icon: CircleCheck },
  done: { word: "Done", tone: "good", icon: CircleCheckBig },
  blocked: { word: "Blocked", tone: "warn", icon: OctagonPause },
  canceled: { word: "Canceled", tone: "neutral", icon: Ban },
};
export const LANE_ORDER = Object.keys(LANE_TERMS) as LaneOrUnseeded[];

/** Steps keep the contract's own spelling, since agents and scripts are given it. */
export function stepTerm(step: string, wpId: string | null): Term {
  if (step.startsWith("blocked")) return { word: step.replace(":", ": ").replaceAll("_", " "), ...BLOCKED };
  if (step === "done") return { word: step, tone: "good", icon: Flag };
  const word = wpId ? `${step} ${wpId}` : step;
  return { word, tone: "accent", icon: step === "review" ? Eye : step === "accept" ? Flag : CirclePlay };
}
const BLOCKED = { tone: "warn", icon: OctagonPause } as const;

export function envelopeTerm({ kind, action, preview_step, mission_state, wp_id }: Envelope): Term {
  return stepTerm(kind === "blocked" ? kind : (action ?? preview_step ?? mission_state), wp_id);
}

export function outlookTerm({ step, wpId }: Pick<Outlook, "step" | "wpId">): Term {
  if (step === "blocked:fault") return { word: "cannot be read", tone: "bad", icon: TriangleAlert };
  return step ? stepTerm(step, wpId) : { word: "planning", tone: "neutral", icon: PencilRuler };
}

export function answerTerm({ answer, fault }: { answer: BoardAnswer | null; fault?: Fault | null }): Term {
  return outlookTerm(fault || !answer ? { step: "blocked:fault", wpId: null } : answer);
}
