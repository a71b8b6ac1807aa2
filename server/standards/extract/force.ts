import type { Modality } from "@/server/standards/document";
import { ROLE_FORCE } from "@/server/standards/label-shapes";
import { type Reservation, isBinding, isWeaker, strongest, usedKeywords } from "./keywords";
import type { Statement } from "./statement";

export interface Force {
  kind: string;
  modality: Modality | null;
  negated: boolean;
}

const KINDS: Record<Modality, string> = { SHALL: "Requirement", SHOULD: "Recommendation", MAY: "Permission" };
const RESTRICTING_MAY = /\bmay (?:not|never)\b|\bmay\b[^.]{0,120}\bonly\b|\b(?:only|no)\b[^.]{0,120}\bmay\b/i;

export function forceOf({ label, role, operative }: Statement, reservation: Reservation): Force {
  const used = usedKeywords(operative);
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
