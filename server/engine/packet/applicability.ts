import type { Bindings } from "@/server/projects/config/bindings";
import { deviationTermsSchema, type DeviationTerms } from "@/server/projects/config/config";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import type { Citation, Decision } from "./packet";

/** Of several, the one that ends first. */
export function deviationOn(provision: ProvisionRef, bindings: Bindings): DeviationTerms | undefined {
  const entries = bindings.on(provision, "deviation").map(({ entry }) => entry);
  const [first] = entries.sort((a, b) => (a.until ?? "9").localeCompare(b.until ?? "9"));
  return first && deviationTermsSchema.parse(first);
}

/** A declaration or a deviation wins over a bound check, which wins over the request. A model's citation establishes nothing. */
export function decideApplicability(provision: ProvisionRef, bindings: Bindings, citation?: Citation): Decision {
  const declarations = bindings.on(provision, "declaration").map(({ entry }) => entry);
  const [declared] = declarations;
  const isDeviated = bindings.on(provision, "deviation").length > 0;
  const stances = new Set([
    ...declarations.map(({ applicability }) => applicability),
    ...(isDeviated ? ["APPLICABLE"] : []),
  ]);
  if (stances.size > 1) {
    const reason = "the project declares it both applicable and not applicable";
    return { provision, applicability: "UNRESOLVED", basis: "CONTRADICTORY_DECLARATIONS", reason };
  }
  if (declared) {
    const subject = declared.section === undefined ? "it" : `section ${declared.section}`;
    const stance = declared.applicability === "APPLICABLE" ? "applicable" : "not applicable";
    const reason = `the project declares ${subject} ${stance}${declared.reason ? `: ${declared.reason}` : ""}`;
    return { provision, applicability: declared.applicability, basis: "DECLARATION", reason };
  }
  if (isDeviated)
    return {
      provision,
      applicability: "APPLICABLE",
      basis: "DECLARATION",
      reason: "the project records a deviation from it",
    };
  const [check] = bindings.on(provision, "check");
  if (check) {
    const reason = `the project binds the check ${check.entry.id} to it`;
    return { provision, applicability: "APPLICABLE", basis: "CHECK", reason };
  }
  if (citation && citation.by !== "MODEL") {
    const reason =
      citation.by === "REQUEST"
        ? `the request names ${citation.words}`
        : "the request is for all that the project binds";
    return { provision, applicability: "APPLICABLE", basis: "REQUEST", reason };
  }
  const reason = "the request does not name it, and the project neither declares it nor binds a check to it";
  return { provision, applicability: "UNRESOLVED", basis: "NONE", reason };
}
