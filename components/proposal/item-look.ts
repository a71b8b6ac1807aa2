import { FileDiff } from "lucide-react";
import { APPLICABILITIES, STATUSES, STRENGTHS, type Term } from "@/components/ui/vocabulary";
import { isSuspected, type Item } from "@/server/runs/proposals/items";

/** A suspicion is no violation yet, so it is not red. */
export const SUSPECTED: Term = { ...STATUSES.VIOLATED, word: "Suspected violation", tone: "doubt" };

/** What an item comes to, in a word. */
export function lookOf(item: Item): Term {
  const proposed = item.provisions[0]?.proposed;
  if (isSuspected(item)) return SUSPECTED;
  if (item.kind === "file") return { word: "Other edits", tone: "neutral", icon: FileDiff };
  if (item.waivers.length > 0) return proposed?.deviation ? STATUSES.DEVIATED : APPLICABILITIES.NOT_APPLICABLE;
  if (!proposed || item.kind === "section") return { word: "Declaration", tone: "neutral", icon: FileDiff };
  return proposed.strength ? STRENGTHS[proposed.strength] : STATUSES[proposed.status];
}
