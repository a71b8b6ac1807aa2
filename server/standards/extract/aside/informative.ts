import type { Part } from "../outline";
import type { Unit } from "../units";

const INFORMATIVE = String.raw`(?:informative|informational|non-? ?normative|not normative|for information(?: only)?)`;
const PLACE = "(?:(?:sub-?)?(?:section|clause)|annex|appendix|chapter)";
const markIn = (word: string): RegExp =>
  new RegExp(
    String.raw`[(\[]${word}(?: ${PLACE})?[)\]]|(?:^|[\p{Pd}:,] )${word}(?:$|:| \p{Pd} )|^${word} (?:${PLACE}|annexes|appendices|references|examples?|requirements)\b`,
    "iu",
  );
const [INFORMATIVE_TITLE, NORMATIVE_TITLE] = [markIn(INFORMATIVE), markIn("normative")];
const SUBJECT = String.raw`^[(\[_*]?(?:note: )?(?:(?:all of|the (?:whole|contents?|text|material|information) (?:of|in)) )?(?:this|the present) (?:entire |whole )?${PLACE}(?: and (?:all )?(?:of )?its sub-?\w+)?`;
const SAYS_INFORMATIVE = new RegExp(
  String.raw`${SUBJECT} (?:(?:is|are) (?:purely |entirely |only |provided )?${INFORMATIVE}|(?:does not form|is not) (?:an? )?(?:integral |normative )?part of)|^[(\[]?${INFORMATIVE}[)\]]?\.?$`,
  "i",
);
const SAYS_NORMATIVE = new RegExp(
  String.raw`${SUBJECT} (?:(?:is|are) normative|(?:forms|is) an? (?:integral|normative) part of)|^[(\[]normative[)\]]$|^the (?:following|rest|remainder)\b[^.]{0,60} (?:is|are) normative`,
  "i",
);
const EXCEPTION = /\b(?:except|unless|but|however|apart from|other than)\b/i;
const ANNEX = /^(?:annex|appendix) ([A-Z]{1,4}|\d{1,2})(?![\p{L}\d]|\.\d)/iu;
/** An annex's heading that was read as a paragraph. A page number or a full stop shows that it is only a mention. */
const ANNEX_LINE = /^(?:Annex|Appendix|ANNEX|APPENDIX) \w{1,4}[.:]?(?: ?\([\w -]+\):?(?: \p{Lu}[^.]{0,100}[^\d.])?)?$/u;
/** A comment's heading has no end, so the text that follows the comment falls under it. */
const COMMENT_TITLE = /^non-? ?normative (?:comment|example|note)s?:?$/i;
/** A sentence further down may belong to a section whose heading was missed. */
const OPENING_UNITS = 3;

function markOf(title: string): boolean | undefined {
  if (NORMATIVE_TITLE.test(title)) return false;
  return INFORMATIVE_TITLE.test(title) && !COMMENT_TITLE.test(title) && !EXCEPTION.test(title) ? true : undefined;
}

function isAnnexLine(unit: Unit | undefined): boolean {
  return unit?.passage.kind === "paragraph" && ANNEX_LINE.test(unit.passage.text);
}

/**
 * The units that the document itself marks as informative, each with the name of the place that is marked.
 * A heading's level may be misread, so a numbered section takes the mark only from one whose number it extends.
 */
export function informativeUnits(parts: readonly Part[]): Map<Unit, string> {
  const found = new Map<Unit, string>();
  const marked = new Map<string, string | null>();
  const annexes = new Map<string, string | null>();
  const lastInBody = parts.findLastIndex(({ numbered, isAppendix }) => numbered && !isAppendix);
  /** The annex whose opening line came last, and whose title may be the next heading. */
  let opened: string | undefined;

  parts.forEach(({ section: { number, parent, title }, units, numbered }, index) => {
    let annex = numbered ? /^[A-Z]+/.exec(number)?.[0] : opened;
    const extendsParent = !numbered || number.startsWith(`${parent}.`);
    const inherited = extendsParent && !(opened && !numbered) ? marked.get(parent ?? "") : undefined;
    let place = inherited === undefined ? (annexes.get(annex ?? "") ?? null) : inherited;
    let isAnnexTop = !numbered && opened !== undefined;

    units.forEach((unit, at) => {
      const { kind, text } = unit.passage;
      const isLine = isAnnexLine(unit);
      // A list of the annexes marks none of the text that follows it.
      const isListed = isLine && (index < lastInBody || isAnnexLine(units[at - 1]) || isAnnexLine(units[at + 1]));
      const letter = kind === "heading" || isLine ? ANNEX.exec(text)?.[1]?.toUpperCase() : undefined;
      let mark: boolean | undefined;
      if (letter) {
        [annex, isAnnexTop] = [letter, true];
        mark = !isListed && (markOf(text) ?? (at === 0 && (markOf(title) ?? Boolean(inherited))));
      } else if (kind === "heading") mark = markOf(at === 0 ? title : text);
      else if (kind === "paragraph" && SAYS_NORMATIVE.test(text)) mark = false;
      else if (kind === "paragraph" && (at < OPENING_UNITS || opened) && SAYS_INFORMATIVE.test(text))
        mark = !EXCEPTION.test(text);

      if (mark !== undefined) {
        const name = isAnnexTop ? `annex ${annex}` : `section ${number}`;
        place = mark ? (letter || !place ? name : place) : null;
        if (isAnnexTop && annex) for (const marks of [annexes, marked]) marks.set(annex, place);
      }
      if (at === 0 || mark !== undefined) marked.set(number, place);
      opened = letter ?? (mark !== undefined && kind !== "heading" ? opened : undefined);
      if (place) found.set(unit, place);
    });
    // An annex's heading that has its title opens no other section.
    if (title !== "" && !isAnnexLine(units.at(-1)) && !/^\(\w+\):?$/.test(title)) opened = undefined;
  });
  return found;
}
