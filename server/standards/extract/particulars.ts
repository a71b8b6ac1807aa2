import type { Mention, Provision } from "@/server/standards/document";
import { matchesOf } from "@/server/standards/text";
import { usedKeywords } from "./keywords";

export const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const AMOUNT = String.raw`(\d{1,3}(?:,\d{3}){1,4}|\d{1,15}|${NUMBER_WORDS.join("|")})(?![\w-]|[.,^]\d| (?:hundred|thousand|million))`;
const COUNT = new RegExp(
  String.raw`\b(?:(?:exactly|precisely) ${AMOUNT}|(?:shall|must|should) (?:contain|have|carry|hold|include|consist of) ${AMOUNT}(?= [a-z]+(?: [a-z]+)?\.?$)(?! (?:or|of|to)\b| \w+ (?:max|min)))`,
  "gi",
);
const VALUE = new RegExp(
  String.raw`"([^"]{1,60})"|“([^”]{1,60})”|(?<![\w.^-])((?:0x|%x)[\da-f]+|0b[01]+|-?\d+(?:,\d{3})*(?:\.\d+)*(?:\^\d+(?:-1)?)?|true|false|null)(?!\w)|(?<=\b(?:be|to|of|equals?|than|least|most) )(${NUMBER_WORDS.join("|")})\b(?! of\b|-)`,
  "gi",
);
const IDENTIFIER =
  /`([^`]{1,80})`|\|([\w-]{1,80})\||(?<![\w/])\/([a-z][\w -]{0,40})\/|(?<![\w-])([A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+|[a-z]+[A-Z]\w*|[A-Z][A-Z\d]+(?:-[A-Z\d]+)*)(?!\w)|\b[Tt]he ((?:(?!the )[\w-]{1,40} ){1,3}?)(?:field|flag|bit|header|parameter|attribute|property)\b|\b(?:field|flag|bit) ([A-Z]\w*)/g;
const NOT_A_NAME =
  /\b(?:of|in|to|a|an|this|that|its|with|for|and|or|is|same|first|last|following|must|shall|should|may|not)\b/i;

/** Each costs a pass over the text. Numbers in further references are listed as values, which decide nothing. */
const MAX_BLANKED_REFERENCES = 50;

/** Adds the references, and the count, values and identifiers. The numbers in a reference are none of those. */
export function withParticulars(provision: Provision, references: Mention[]): Provision {
  const { text, condition } = provision;
  const cited = [...new Set(references.map(({ words }) => words))].slice(0, MAX_BLANKED_REFERENCES);
  const own = cited.reduce((rest, words) => rest.replaceAll(words, "…"), text);
  const counts = matchesOf(COUNT, own).filter(([words]) => !condition?.includes(words));
  const [only] = counts.length === 1 && !usedKeywords(own).some((keyword) => keyword.negated) ? counts : [];
  const uncounted = only ? own.slice(0, only.index) + own.slice(only.index + only[0].length) : own;
  return {
    ...provision,
    references,
    count: only ? numberOf(captured(only)) : null,
    values: distinct(matchesOf(VALUE, uncounted.replace(/(?<=[:.;] )\d{1,3}\. /g, ""))),
    identifiers: distinct(matchesOf(IDENTIFIER, own)).filter(
      (name) => !NOT_A_NAME.test(name.replace(/[-_]/g, "")) && usedKeywords(name).length === 0,
    ),
  };
}

function captured(match: RegExpMatchArray): string {
  return match.slice(1).find(Boolean)?.trim() ?? "";
}

function distinct(matches: Iterable<RegExpMatchArray>): string[] {
  return [...new Set(Array.from(matches, captured))].filter(Boolean);
}

function numberOf(amount: string): number {
  return /^\d/.test(amount) ? Number(amount.replaceAll(",", "")) : NUMBER_WORDS.indexOf(amount.toLowerCase());
}
