import type { Order } from "@/server/audit/events";
import { InputError } from "@/server/base/errors";
import type { LoadedProject } from "@/server/catalog/load-project";
import { chooseStandard, standardById } from "@/server/packet/choose-standard";
import { classifyRequest, type Classification } from "@/server/packet/classify";
import { lookUpBindings, lookUpList, lookUpRequest, lookUpSection } from "@/server/packet/lookup";
import type { PrePass } from "@/server/packet/packet";
import type { Standard } from "@/server/standards/standard";

export interface Understanding {
  classification: Classification;
  /** Set when the request is in a bound standard's terms. `named` is what it names outright. */
  subject: { standard: Standard; named: PrePass } | null;
}

/** What a request asks for, and of which standard. Needs no model. */
export function understand(
  { request, verify, review }: Pick<Order, "request" | "verify" | "review">,
  { standards, bindings }: LoadedProject,
): Understanding {
  if (verify) {
    const standard = standardById(verify.standardId, standards);
    if (review) {
      const classification = { class: "MIXED", reason: "is the review step of a board" } as const;
      return { classification, subject: { standard, named: lookUpList(review.provisions, standard) } };
    }
    if (verify.section !== null && !standard.section(verify.section)) {
      throw new InputError(`${standard.name} has no section ${verify.section}.`);
    }
    const named =
      verify.section === null ? lookUpBindings(bindings, standard) : lookUpSection(verify.section, standard);
    return {
      classification: { class: "MIXED", reason: "asks for a verdict on the tree as it stands" },
      subject: { standard, named },
    };
  }
  const classification = classifyRequest(request, standards);
  if (classification.class !== "MIXED" && classification.class !== "NORMATIVE")
    return { classification, subject: null };
  const standard = chooseStandard(request, standards);
  return { classification, subject: { standard, named: lookUpRequest(request, standard) } };
}
