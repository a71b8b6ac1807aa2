import type { Modality, Provision } from "@/server/standards/document";
import type { Edition } from "@/server/standards/edition";
import { ROLE_FORCE } from "@/server/standards/label-shapes";
import { type Keyword, type Reservation, isBinding, isWeaker, strongest, usedKeywords } from "./keywords";
import { withRestrictions } from "./restrictions";
import type { Statement } from "./statement";

export type Force = Pick<Provision, "kind" | "modality" | "negated">;

export interface Rules {
  reservation: Reservation;
  edition: Edition;
}

export const KINDS: Record<Modality, string> = { SHALL: "Requirement", SHOULD: "Recommendation", MAY: "Permission" };
/** Under a printed label a hint of a restriction is enough, since the statement is meant to bind. */
const RESTRICTING_MAY = /\bmay (?:not|never)\b|\bmay\b[^.]{0,120}\bonly\b|\b(?:only|no)\b[^.]{0,120}\bmay\b/i;

export function keywordsUnder(edition: Edition, text: string): Keyword[] {
  const used = usedKeywords(text);
  return edition.since(2, withRestrictions(used, text), used);
}

export function forceOf({ label, role, operative }: Statement, { reservation, edition }: Rules): Force {
  const used = keywordsUnder(edition, operative);
  const keywords = used.filter(
    (keyword) => keyword.upperCase || reservation === "none" || (label !== null && isBinding(keyword)),
  );
  const stated = strongest(keywords);
  const cap = ROLE_FORCE.get(role ?? "");
  let modality: Modality | null;
  if (cap === undefined)
    modality = stated === "MAY" && label !== null && RESTRICTING_MAY.test(operative) ? "SHALL" : (stated ?? "SHALL");
  else if (role === "Condition") modality = stated;
  else if (cap === null) modality = null;
  else {
    // Only a BCP 14 keyword lowers a role: "Rule 3: a peer may send only once" is still a SHALL.
    const deliberate = keywords.some((keyword) => keyword.upperCase && keyword.modality === stated);
    modality = stated && deliberate && isWeaker(stated, cap) && !RESTRICTING_MAY.test(operative) ? stated : cap;
  }
  const candidates = keywords.length > 0 ? keywords : used;
  const top = strongest(candidates);
  const deciding = candidates.filter((keyword) => keyword.modality === top);
  return {
    kind: role ?? KINDS[modality ?? "SHALL"],
    modality,
    negated: modality !== null && deciding.length > 0 && deciding.every((keyword) => keyword.negated),
  };
}
