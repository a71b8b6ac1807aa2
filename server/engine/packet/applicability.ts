import type { Bindings } from "@/server/projects/config/bindings";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import type { Citation, Decision } from "./packet";

/** A declaration wins over a bound check, which wins over the request. A model's citation establishes nothing. */
export function decideApplicability(provision: ProvisionRef, bindings: Bindings, citation?: Citation): Decision {
  const declarations = bindings.on(provision, "declaration").map(({ entry }) => entry);
  const [declared] = declarations;
  if (declared && declarations.some(({ applicability }) => applicability !== declared.applicability)) {
    const reason = "the project declares it both applicable and not applicable";
    return { provision, applicability: "UNRESOLVED", basis: "CONTRADICTORY_DECLARATIONS", reason };
  }
  if (declared) {
    const subject = declared.section === undefined ? "it" : `section ${declared.section}`;
    const stance = declared.applicability === "APPLICABLE" ? "applicable" : "not applicable";
    const reason = `the project declares ${subject} ${stance}${declared.reason ? `: ${declared.reason}` : ""}`;
    return { provision, applicability: declared.applicability, basis: "DECLARATION", reason };
  }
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
