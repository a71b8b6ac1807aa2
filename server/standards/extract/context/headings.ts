import { groupBy } from "@/server/platform/collections";
import type { Section } from "@/server/standards/document";
import { LONGEST, cut } from "./cuttings";
import { isGeneric, stemsOf } from "./reliance";

const MOST_HEADINGS = 3;
/** A title made of these and of generic nouns could stand over anything. */
const VAGUE =
  /^(?:general|overview|introduction|description|definition|requirement|constraint|rule|syntax|semantic|usage|behaviou?r|structure|detail|note|example|required|optional|fixed|common|other|additional|and|\d+)$/;
const FIELD_NAME = /^[\p{Ll}`]\S*$/u;

/** Gives a section's title, after as many of its parents' as it takes to tell what it is about. */
export function headingsIn(sections: readonly Section[]): (section: Section) => string[] {
  const byNumber = new Map(sections.map((section) => [section.number, section]));
  const byTitle = groupBy(sections, ({ title }) => title);
  const needsParent = ({ number, title, parent }: Section): boolean =>
    // A repeated number hangs under its first use, which is not where it stands.
    !number.startsWith(`${parent}_`) &&
    (byTitle.get(title)?.length !== 1 ||
      FIELD_NAME.test(title) ||
      stemsOf(title).every((stem) => VAGUE.test(stem) || isGeneric(stem)));

  return (section) => {
    // Text before the first heading has a title that the document does not print.
    if (section.passages[0]?.kind !== "heading") return [];
    const titles: string[] = [];
    let at: Section | undefined = section;
    while (at && titles.length < MOST_HEADINGS) {
      titles.unshift(cut(at.title, LONGEST.name));
      at = needsParent(at) ? byNumber.get(at.parent ?? "") : undefined;
    }
    return titles;
  };
}
