import type { Claim } from "./claims/claim";
import { UNIT_WORDS, unitNamed } from "./claims/units";
import { exactName, nameInAnyStyle, wordsOf, type Name } from "./names";
import { Refusal } from "./refusal";

/** What a claim is about, in the source's terms. */
export interface Subject {
  name: Name;
  /** For a reader. */
  shown: string;
  /** The `Header` of a bound `Header.version`. */
  qualifier?: string;
  setter: Name;
  isBound: boolean;
}

export function subjectOf(claim: Claim, symbol: string | undefined): Subject {
  if (symbol !== undefined) {
    const [, qualifier, identifier] = /^(?:(.+)(?:\.|::))?#?([A-Za-z_$][\w$]*)$/.exec(symbol) ?? [];
    if (!identifier) throw new Refusal(`the bound symbol \`${symbol}\` is not an identifier`, [], "SUBJECT_NOT_FOUND");
    return {
      name: exactName(identifier),
      shown: symbol,
      qualifier,
      isBound: true,
      setter: nameInAnyStyle([["set", ...wordsOf(identifier)]]),
    };
  }
  const { subject, unit, described } = claim;
  if (described)
    throw new Refusal(`"${subject.join(" ")}" describes a value and does not name a symbol`, [], "SUBJECT_NOT_FOUND");
  // Every unit is looked for, so that a value kept in another one is noticed.
  const withUnit = unit ? [[...subject, `(?:${UNIT_WORDS.join("|")})`]] : [];
  return {
    name: nameInAnyStyle([subject, ...withUnit]),
    shown: subject.join("_"),
    isBound: false,
    setter: nameInAnyStyle([["set", ...subject]]),
  };
}

export function isInUnit(spelling: string, unit: string): boolean {
  const words = wordsOf(spelling);
  // `bytes_per_second` is not a time.
  return words.at(-2) !== "per" && unitNamed(words.at(-1) ?? "") === unit;
}
