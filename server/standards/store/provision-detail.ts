import { InputError } from "@/server/platform/errors";
import type { Correction } from "../corrections/correction";
import { correctionId } from "../corrections/identity";
import type { Mention, Provision } from "../document";
import type { StandardRef } from "../provision-ref";
import type { Standard } from "../standard";
import { hitOf, type Hit } from "./find-provisions";
import { loadStandard, loadStoredStandard } from "./standards";

/** `target` is null for another document, and for what this one lacks. */
export type Reference = Mention & { target: { provision: string } | { section: string } | null };

export interface ProvisionDetail extends Hit, Omit<Provision, "references"> {
  references: Reference[];
  /** Other records that print the same label. */
  namesakes: Hit[];
  /** What a reviewer did to it, with the words that were extracted. */
  corrected: { id: string; correction: Correction; extracted: string | null } | null;
}

function targetOf(standard: Standard, mention: Mention): Reference["target"] {
  if (mention.kind === "document") return null;
  const found = mention.kind === "provision" ? standard.named(mention.label)[0] : standard.section(mention.section);
  if (!found) return null;
  return "instanceId" in found ? { provision: found.instanceId } : { section: found.number };
}

/** A correction can give a provision another instance id than the stored one. */
function successorOf(standard: Standard, stored: Standard, instanceId: string): Provision | undefined {
  const extracted = stored.provision(instanceId);
  if (!extracted) return undefined;
  const label = extracted.formerLabels?.[0] ?? extracted.label;
  return standard.provision(instanceId) ?? standard.named(label)[stored.named(label).indexOf(extracted)];
}

function correctionOf(provision: Provision, standard: Standard, stored: Standard): ProvisionDetail["corrected"] {
  const correction = standard.overlay.applied.find((each) => {
    if (each.action === "dismiss-keyword") return false;
    return each.action === "add"
      ? each.label === provision.label
      : successorOf(standard, stored, each.provision) === provision;
  });
  if (!correction) return null;
  const extracted = correction.action === "correct" ? (stored.provision(correction.provision)?.text ?? null) : null;
  return { id: correctionId(correction), correction, extracted };
}

/** `name` is an instance id, from before or after a correction, or a label in a link that a person wrote. */
export async function provisionDetail(ref: StandardRef, name: string): Promise<ProvisionDetail> {
  const standard = await loadStandard(ref);
  const stored = await loadStoredStandard(ref);
  const provision = standard.named(name)[0] ?? successorOf(standard, stored, name);
  if (!provision) throw new InputError(`${standard.name} has no provision ${name}.`, "NOT_FOUND");
  return {
    ...provision,
    ...hitOf(standard, provision),
    references: provision.references.map((mention) => ({ ...mention, target: targetOf(standard, mention) })),
    corrected: correctionOf(provision, standard, stored),
    namesakes: standard
      .named(provision.label)
      .filter((other) => other !== provision)
      .map((other) => hitOf(standard, other)),
  };
}
