import { chooseStandard, standardById } from "@/server/engine/packet/choose-standard";
import { classifyRequest, type Classification } from "@/server/engine/packet/classify";
import { lookUpBindings, lookUpRequest, lookUpSection } from "@/server/engine/packet/lookup";
import type { PrePass } from "@/server/engine/packet/packet";
import { InputError } from "@/server/platform/errors";
import type { LoadedProject } from "@/server/projects/load-project";
import type { Standard } from "@/server/standards/standard";
import type { Verification } from "./plan";

export interface Understanding {
  classification: Classification;
  /** Set when the request is in a bound standard's terms. `named` is what it names outright. */
  subject: { standard: Standard; named: PrePass } | null;
}

/** What a request asks for, and of which standard. Needs no model. */
export function understandRequest(request: string, { standards }: LoadedProject): Understanding {
  const classification = classifyRequest(request, standards);
  if (classification.class !== "MIXED" && classification.class !== "NORMATIVE")
    return { classification, subject: null };
  const standard = chooseStandard(request, standards);
  return { classification, subject: { standard, named: lookUpRequest(request, standard) } };
}

/** A verification takes its provisions from the project, and not from a request's words. */
export function understandVerification(
  { standardId, section }: Verification,
  { standards, bindings }: LoadedProject,
): Understanding {
  const standard = standardById(standardId, standards);
  if (section !== null && !standard.section(section))
    throw new InputError(`${standard.name} has no section ${section}.`);
  const named = section === null ? lookUpBindings(bindings, standard) : lookUpSection(section, standard);
  return {
    classification: { class: "MIXED", reason: "asks for a verdict on the tree as it stands" },
    subject: { standard, named },
  };
}
