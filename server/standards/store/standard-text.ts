import { groupBy, stretchesOf } from "@/server/platform/collections";
import { InputError } from "@/server/platform/errors";
import type { Provision, Section } from "../document";
import type { StandardRef } from "../provision-ref";
import { normativeOf } from "../revisions/pair";
import { loadStandard, standardSummary, summarise, type StandardSummary } from "./standards";

/** A part ends at the next top-level section after the first count, and at any section after the second. */
const PASSAGES_PER_PART = { usual: 150, most: 400 };

/** A long standard is read in parts, so that a page's weight does not grow with the document. */
export function partsOf(sections: readonly Section[]): Section[][] {
  const lengthOf = (part: Section[]): number => part.reduce((sum, { passages }) => sum + passages.length, 0);
  return stretchesOf(
    sections,
    ({ parent }, part) => lengthOf(part) < PASSAGES_PER_PART[parent === null ? "usual" : "most"],
  );
}

export interface OutlineEntry extends Omit<Section, "passages"> {
  part: number;
  /** Normative ones, those of its subsections included. */
  provisions: number;
}

export interface StandardOutline {
  summary: StandardSummary;
  sections: OutlineEntry[];
}

export async function standardOutline(ref: StandardRef): Promise<StandardOutline> {
  const [summary, standard] = await Promise.all([standardSummary(ref), loadStandard(ref)]);
  const own = groupBy(normativeOf(standard), ({ section }) => section);
  const sections = partsOf(standard.document.sections).flatMap((members, part) =>
    members.map(({ number, title, parent }) => ({
      number,
      title,
      parent,
      part,
      provisions: own.get(number)?.length ?? 0,
    })),
  );
  const byNumber = new Map(sections.map((section) => [section.number, section]));
  // Backwards, so that a section is complete before it is added to its parent.
  for (const { parent, provisions } of sections.toReversed()) {
    const above = parent === null ? undefined : byNumber.get(parent);
    if (above) above.provisions += provisions;
  }
  return { summary: { ...summary, ...summarise(standard.document) }, sections };
}

export type MarkedProvision = Pick<Provision, "instanceId" | "label" | "modality">;

export interface StandardPart {
  sections: Section[];
  /** Those that the passages mark. */
  provisions: MarkedProvision[];
}

export async function standardPart(ref: StandardRef, part: number): Promise<StandardPart> {
  const standard = await loadStandard(ref);
  const sections = partsOf(standard.document.sections)[part];
  if (!sections) throw new InputError(`${standard.name} has no part ${part + 1}.`, "NOT_FOUND");
  const marks = sections.flatMap(({ passages }) => passages.flatMap((passage) => passage.marks));
  const marked = new Set(marks.map(({ instanceId }) => instanceId));
  const provisions = standard.document.provisions
    .filter(({ instanceId }) => marked.has(instanceId))
    .map(({ instanceId, label, modality }) => ({ instanceId, label, modality }));
  return { sections, provisions };
}
