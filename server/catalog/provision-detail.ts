import { InputError } from "@/server/base/errors";
import type { StandardRef } from "@/server/projects/provision-ref";
import type { Mention, Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { hitOf, type Hit } from "./find-provisions";
import { loadStandard } from "./standards";

/** `target` is null for another document, and for what this one lacks. */
export type Reference = Mention & { target: { provision: string } | { section: string } | null };

export interface ProvisionDetail extends Hit, Omit<Provision, "references"> {
  references: Reference[];
  /** Other records that print the same label. */
  namesakes: Hit[];
}

function targetOf(standard: Standard, mention: Mention): Reference["target"] {
  switch (mention.kind) {
    case "provision": {
      const [found] = standard.named(mention.label);
      return found ? { provision: found.instanceId } : null;
    }
    case "section": {
      const found = standard.section(mention.section);
      return found ? { section: found.number } : null;
    }
    case "document":
      return null;
  }
}

/** `name` is an instance id or, in a link that a person wrote, a label. */
export async function provisionDetail(ref: StandardRef, name: string): Promise<ProvisionDetail> {
  const standard = await loadStandard(ref);
  const [provision] = standard.named(name);
  if (!provision) throw new InputError(`${standard.name} has no provision ${name}.`, "NOT_FOUND");
  return {
    ...provision,
    ...hitOf(standard, provision),
    references: provision.references.map((mention) => ({ ...mention, target: targetOf(standard, mention) })),
    namesakes: standard
      .named(provision.label)
      .filter((other) => other !== provision)
      .map((other) => hitOf(standard, other)),
  };
}
