import { ArrowRight, GitFork, Minus, Quote } from "lucide-react";
import { APPLICABILITIES, type Term } from "@/components/ui/vocabulary";
import type { Excerpt } from "@/server/standards/provision-ref";
import { entryReason, RELATIONS, type Member } from "../members";

/** How a provision entered a set, or why it went no further. */
export interface Move {
  provision: Excerpt;
  term: Term;
  reason: string;
}

export function retrievedMove(provision: Excerpt, members: readonly Member[]): Move {
  const member = members.find((each) => each.provision.instanceId === provision.instanceId);
  if (member) {
    const reason = member.citation ? "the pre-pass cited it" : "it was not cited, but the document's structure adds it";
    return { provision, term: { word: "Covered", tone: "neutral", icon: ArrowRight }, reason };
  }
  const reason = provision.modality ? entryReason({ provision }) : "informative text never enters the coverage set";
  return { provision, term: { word: "Left out", tone: "neutral", icon: Minus }, reason };
}

export function coverageMove(member: Member): Move {
  const term: Term = member.addition
    ? { word: RELATIONS[member.addition.relation], tone: "neutral", icon: GitFork }
    : { word: "Cited", tone: "accent", icon: Quote };
  return { provision: member.provision, term, reason: entryReason(member) };
}

export function activeMove({ provision, decision }: Member): Move {
  return {
    provision,
    term: APPLICABILITIES[decision?.applicability ?? "UNRESOLVED"],
    reason: decision?.reason ?? "its applicability is yet to be decided",
  };
}
