import type { Keyword } from "./keywords";

// In doubt "may not" forbids: a false SHALL can be dismissed, where a missed one passes unseen.

const REACH = 240;
const ASIDE = / ?\([^()]*\)/g;
const STOP = /[.;!?]["'”’]?(?: |$)|\||\n\n/;
const ADVERBS = String.raw`(?:,? (?:also|then|thus|therefore|however|still|likewise),?)*`;

const DENIES = new RegExp(
  String.raw`^${ADVERBS}(?:, [^,]{1,60},)? (?:not(?! only)|never|neither|no longer|(?:under|in|at|on|by) no \w+)\b,?`,
  "i",
);
const EITHER_WAY = { before: /\bmay,? or $/i, after: /^,? or (?:may )?not\b/i };
/** What nobody can be forbidden to do or to be. */
const CHANCE = new RegExp(
  String.raw`^ (?:necessarily|always|yet|even|fully|actually|really|have (?:been|received|arrived|seen)|` +
    `hold true|wish|want|care|need|know|notice|reali[sz]e|understand|recogni[sz]e|work|help|matter|suffice|succeed|arrive|happen|seem|` +
    String.raw`be (?:\w+ly )?(?:able|aware|possible|feasible|practical|available|reachable|necessary|needed|required|supported|known|` +
    String.raw`relevant|applicable|appropriate|suitable|desirable|useful|sufficient|enough|obvious|apparent|accurate|reliable))\b`,
  "i",
);
/** The clause tells how things may turn out. */
const EXPLAINS =
  /(?:(?:^|, |\b(?:note that|and|but) )(?:some|many)|\S (?:because|since)|\b(?:in (?:some|many) cases|sometimes|(?:accepting|possible) that))\b[^,]*$/i;

const SUBJECT_OPENING =
  /(?:^|[,:] |\b(?:and|but|so|then|that) )(?:(only|at most|not? more than)|no(?! matter| longer|[.,:])|none|neither|nor|nothing|nobody|never|(?:under|in|at|on) no)(?= )/gi;
const RELATIVE = /\b(?:that|which|who|whose|if|when|where|while|after|once)\b/i;
const OWN_VERB = /\b(?:is|are|was|were|has|have|does|do|can|will|must|shall|should|may)\b/i;
/** A comma that neither closes an aside nor parts the members of a list. */
const NEW_CLAUSE = /, (?:so|but|then)\b|, (?![^,]*\b(?:and|or) )[^,]+$|: /i;

const LIMIT = /(?<![\w-]|\b(?:not|to) )(?:only(?!-)|solely|exclusively|at most|no \w+ than)\b/i;
const CHOICE = /^ (?:\w+ )?(?:choose|elect|opt|decide|prefer)\b/i;
const NEXT_CLAUSE =
  /^ (?:is|means)\b|\b(?:but|so|because|since|although|though|whereas|can|will|must|shall|should|may)\b|, (?:and|or|\w+ing)\b/i;
const LIMITS_WHOLE_CLAUSE = /^only (?:if|when|while|after|before|once)\b/i;

/** The keywords of a text, with each "may" that forbids or sets a limit as a SHALL. The same list if there is none. */
export function withRestrictions(keywords: Keyword[], text: string): Keyword[] {
  const read = keywords.map((keyword): Keyword => {
    const restriction = /^may/i.test(keyword.word) ? restrictionOf(keyword, text) : null;
    return restriction ? { ...keyword, modality: "SHALL", negated: restriction === "forbids", restriction } : keyword;
  });
  return read.some(({ restriction }) => restriction) ? read : keywords;
}

function restrictionOf({ start, upperCase }: Keyword, text: string): Keyword["restriction"] {
  const sentences = (from: number, to: number): string[] =>
    text
      .slice(Math.max(0, from), to)
      .replace(ASIDE, "")
      .split(STOP)
      .map((each) => each.replace(/\s+/g, " "));
  const before =
    sentences(start - REACH, start)
      .at(-1)
      ?.trimStart() ?? "";
  const after = sentences(start + "may".length, start + REACH)[0] ?? "";
  if (EITHER_WAY.before.test(before) || EITHER_WAY.after.test(after)) return undefined;

  const denial = DENIES.exec(after)?.[0];
  const restriction = denial ? "forbids" : (restrictionInSubject(before) ?? (setsLimit(after) ? "limits" : undefined));
  const isChance = EXPLAINS.test(before) || (denial !== undefined && CHANCE.test(after.slice(denial.length)));
  return isChance && !upperCase ? undefined : restriction;
}

/** "No frame may", "only a server may". */
function restrictionInSubject(before: string): Keyword["restriction"] {
  const opening = [...before.matchAll(SUBJECT_OPENING)].findLast(({ 0: words, index }) => {
    const subject = before.slice(index + words.length);
    return !NEW_CLAUSE.test(subject) && !OWN_VERB.test(subject.split(RELATIVE)[0] ?? "");
  });
  return opening && (opening[1] ? "limits" : "forbids");
}

/** "may only", "may be sent only once", "may hold at most four". */
function setsLimit(after: string): boolean {
  const limit = LIMIT.exec(after);
  if (!limit) return false;
  const between = after.slice(0, limit.index).replace(/,? (?:but|and) $/i, "");
  if (NEXT_CLAUSE.test(between)) return false;
  return LIMITS_WHOLE_CLAUSE.test(after.slice(limit.index)) || !(RELATIVE.test(between) || CHOICE.test(between));
}
