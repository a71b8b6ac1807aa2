import type { Bindings } from "@/server/projects/config/bindings";
import { isInScope, sectionsNamed } from "@/server/projects/config/entries";
import type { Standard } from "@/server/standards/standard";

/** The sections that the project declares, each with its subsections. The nearest declaration decides. */
export function declaredSections(
  standard: Standard,
  bindings: Bindings,
): { applicable: Set<string>; waived: Set<string> } {
  const stances = new Map<string | null, boolean>();
  for (const binding of bindings.all) {
    if (binding.kind !== "declaration" || binding.entry.section === undefined) continue;
    const [named, rival] = sectionsNamed({ text: binding.entry.section, kind: "section" }, standard);
    const number = rival ? undefined : named?.number;
    const [held] = binding.provisions;
    if (number === undefined || !(held ? held.standard.id === standard.id : isInScope(binding.entry, standard)))
      continue;
    // Declared both ways, it may apply.
    stances.set(number, stances.get(number) || binding.entry.applicability === "APPLICABLE");
  }
  const [applicable, waived] = [new Set<string>(), new Set<string>()];
  for (const { number, parent } of standard.document.sections) {
    const applies = stances.get(number) ?? stances.get(parent);
    if (applies === undefined) continue;
    stances.set(number, applies);
    (applies ? applicable : waived).add(number);
  }
  return { applicable, waived };
}
