import { z } from "zod";
import { standardsById } from "@/server/engine/packet/choose-standard";
import { InputError } from "@/server/platform/errors";
import type { LoadedProject } from "@/server/projects/load-project";
import { normativeProvision } from "@/server/projects/suites/look-up";
import type { Provision, Section } from "@/server/standards/document";
import { findMentions } from "@/server/standards/mentions";
import { refTo, type ProvisionRef } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";

// What an agent names in a tool's arguments, and the pages that it gets back.

export const standardArgument = z.string().optional().describe("A standard's id, where the project binds several");
export const provisionArgument = z.string().max(300).describe('Its whole label, such as "Requirement 5.5-1"');
export const sectionArgument = z.string().max(300).describe('A section\'s number, such as "5.5", with its subsections');

export function sectionNamed(
  standards: readonly Standard[],
  given: { standard?: string; section: string },
): { standard: Standard; section: Section } {
  const among = standardsById(given.standard ?? null, standards);
  const [first, rival] = among.flatMap((standard) => {
    const mentioned = findMentions(given.section, standard).find((each) => each.kind === "section");
    const section = standard.section(given.section) ?? (mentioned && standard.section(mentioned.section));
    return section ? { standard, section } : [];
  });
  const name = `section "${given.section}"`;
  if (!first)
    throw new InputError(`There is no ${name} in ${among.map((each) => each.name).join(" or ")}.`, "NOT_FOUND");
  if (rival)
    throw new InputError(`${first.standard.id} and ${rival.standard.id} both have a ${name}. Give "standard".`);
  return first;
}

export function provisionNamed(project: LoadedProject, given: { standard?: string; provision: string }): ProvisionRef {
  const { standard, provision } = normativeProvision(project, given.provision, given.standard);
  return refTo(standard, provision);
}

/** What names it alone: its label or, where that is ambiguous, its instance id. */
export function nameOf(standard: Standard, { label, instanceId }: Pick<Provision, "label" | "instanceId">): string {
  return standard.named(label).length > 1 ? instanceId : label;
}

export const offsetArgument = z.int().min(0).default(0).describe("The nextOffset of the page before");

export function pageOf<T>(
  all: readonly T[],
  { offset, limit }: { offset: number; limit: number },
): { total: number; nextOffset?: number; items: T[] } {
  const end = offset + limit;
  return { total: all.length, ...(end < all.length && { nextOffset: end }), items: all.slice(offset, end) };
}
