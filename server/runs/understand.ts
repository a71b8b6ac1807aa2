import { buildPacket } from "@/server/engine/packet/build-packet";
import { divideRequest, standardById, standardsById } from "@/server/engine/packet/choose-standard";
import { classifyRequest, type Classification } from "@/server/engine/packet/classify";
import { lookUpBindings, lookUpEverything, lookUpRequest, lookUpSection } from "@/server/engine/packet/lookup";
import type { Packet, PrePass } from "@/server/engine/packet/packet";
import { InputError } from "@/server/platform/errors";
import type { LoadedProject } from "@/server/projects/load-project";
import type { Standard } from "@/server/standards/standard";
import type { Verification } from "./plan";

/** A bound standard in whose terms a request is, and what it names there outright. */
export interface Inquiry {
  standard: Standard;
  named: PrePass;
  /** For a whole project, which the limits on closure are not meant for. */
  isWhole?: boolean;
}

export interface Understanding {
  classification: Classification;
  inquiries: Inquiry[];
}

/** What a request asks for, and of which standards. Needs no model. */
export function understandRequest(request: string, { standards }: LoadedProject): Understanding {
  const classification = classifyRequest(request, standards);
  if (classification.class !== "MIXED" && classification.class !== "NORMATIVE")
    return { classification, inquiries: [] };
  const inquiries = divideRequest(request, standards).map(({ standard, words }) => ({
    standard,
    named: lookUpRequest(words, standard),
  }));
  return { classification, inquiries };
}

function wholly(standards: readonly Standard[], { bindings }: LoadedProject): Inquiry[] {
  return standards.map((standard) => ({ standard, named: lookUpBindings(bindings, standard), isWhole: true }));
}

/** A verification takes its provisions from the project, and not from a request's words. */
export function understandVerification({ standardId, section }: Verification, project: LoadedProject): Understanding {
  const classification = { class: "MIXED", reason: "asks for a verdict on the tree as it stands" } as const;
  const standards = standardsById(standardId, project.standards);
  if (section === null) return { classification, inquiries: wholly(standards, project) };
  const [standard, rival] = standards.filter((each) => each.section(section));
  const names = standards.map(({ name }) => name);
  if (!standard)
    throw new InputError(`${names.join(" and ")} ${names.length > 1 ? "have" : "has"} no section ${section}.`);
  if (rival)
    throw new InputError(
      `${standard.name} and ${rival.name} both have a section ${section}. Choose one with --standard ID.`,
    );
  return { classification, inquiries: [{ standard, named: lookUpSection(section, standard) }] };
}

/** With no section, it takes every provision of one standard, bound or not. */
export function understandDemonstration(scope: Verification, project: LoadedProject): Understanding {
  const classification = { class: "MIXED", reason: "asks for evidence on what is undecided" } as const;
  if (scope.section !== null) return { ...understandVerification(scope, project), classification };
  const standard = standardById(scope.standardId ?? undefined, project.standards);
  return { classification, inquiries: [{ standard, named: lookUpEverything(standard), isWhole: true }] };
}

export function understandGate(project: LoadedProject): Understanding {
  const classification = { class: "MIXED", reason: "asks whether the change makes anything worse" } as const;
  return { classification, inquiries: wholly(project.standards, project) };
}

export function packetFor(
  { bindings, config }: LoadedProject,
  { standard, isWhole }: Inquiry,
  prePass: PrePass,
): Packet {
  const limits = isWhole ? { max_group: Infinity, max_added: Infinity } : config.closure;
  return buildPacket({ standard, prePass, bindings, limits });
}
