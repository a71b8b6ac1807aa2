import type { Section } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { wordsOf } from "@/server/standards/text";

/** Letters and digits alone, since each renderer makes its slugs otherwise. */
export const slugOf = (text: string): string => wordsOf(text).join("");

/** By number, or by the slug of a heading. Null for a number that the standard lacks, and none for any other anchor. */
export function sectionsCited(anchor: string, standard: Standard): Section[] | null {
  const number = anchor.replace(/^(section|appendix)-/i, "");
  const numbered = standard.section(number);
  if (numbered) return [numbered];
  const slug = slugOf(anchor.replace(/^name-/, ""));
  const titled = standard.document.sections.filter((each) =>
    [each.title, each.number + each.title].some((heading) => slugOf(heading) === slug),
  );
  if (titled.length > 0) return titled;
  // An RFC's HTML gives each paragraph an anchor: section-5.1-2.
  const parent = /^(?:section|appendix)-([\w.]+)-[\d.]+$/i.exec(anchor)?.[1];
  if (parent) return sectionsCited(`section-${parent}`, standard);
  return /^([a-z]\.)?\d[\d.]*$/i.test(number) ? null : [];
}
