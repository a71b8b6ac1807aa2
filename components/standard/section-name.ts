import type { Section } from "@/server/standards/document";

type Heading = Pick<Section, "number" | "title">;

/** Null for an unnumbered section, whose `number` is only a key made from its title. */
function printedNumber({ number }: Heading): string | null {
  return /^[\dA-Z]+(\.[\dA-Za-z]+)*$/.test(number) ? number : null;
}

export function sectionName(section: Heading): string {
  return [printedNumber(section), section.title].filter(Boolean).join(" ") || section.number;
}
