import { matchesOf, wordsOf } from "@/server/standards/text";
import { usedKeywords } from "../keywords";

/** What a sentence takes from the words before it. */
export interface Reliance {
  /** It goes on from the sentence before: "Otherwise…", "It MUST…". */
  continues: boolean;
  /** Only its place tells what it is about: "REQUIRED", "If present…", "the value". */
  needsPlace: boolean;
  /** For each "this frame" or "such a frame", the stems of the words that may name it. */
  pointed: string[][];
  /** Likewise for each "the frame" that the sentence has not introduced. */
  definite: string[][];
}

/** A pattern for any of some words. An underscore stands for a space within one. */
const oneOf = (words: string): string => `(?:${words.replaceAll(" ", "|").replaceAll("_", " ")})`;

const CONNECTIVE = oneOf(
  "otherwise else however instead thus therefore hence then also additionally furthermore moreover similarly likewise " +
    "conversely alternatively consequently accordingly nevertheless nonetheless but and or so yet finally next " +
    "afterwards? thereafter subsequently specifically rather that_is i\\.e for_example for_instance e\\.g in_addition(?!_to) " +
    "in_particular in_other_words in_contrast(?!_to) on_the_other_hand as_a_result(?!_of) as_such if_(?:so|not)(?=,) (?:even_)?if_(?:it|they)_do(?:es)?",
);
const OPENS_WITH_CONNECTIVE = new RegExp(String.raw`^\(?(?:note:? (?:that )?)?${CONNECTIVE}\b`, "i");
const ECHO =
  /\b(?:do(?:es|ing)? (?:so|this)|the (?:former|latter|above)|(?:in|for) (?:that|either|both|any other|all other|other) cases?|at that (?:point|time)|(?:MUST|SHALL|SHOULD|MAY) then|then (?:MUST|SHALL|SHOULD|MAY)|instead(?=\.| \())\b|\b(?:listed|described|defined|mentioned|given) above\b(?! (?:for|in))/i;
/** The "it" of "it is RECOMMENDED that" stands for nothing. */
const PRONOUN =
  /\b(?:it(?! is (?:\w+ ){1,3}(?:that|to|for)\b| (?:must|should|may) be (?:possible|noted))|its|they|their|them)\b/i;
/** What can stand before a pronoun without naming its noun: "If", "For safety,", "It is RECOMMENDED that". */
const NAMES_NOTHING = [
  /^\(?(?:(?:if|when|while|once|unless|because|since|although|as|after|before|note|that|all|each|both|any|one|none|some|of|in|for|\w+ly)[,:]? )*$/i,
  /^(?:(?:For|In|To|By|As|On) [^,]*|(?:If|When) \S+), $/,
  /^It is [\w ]+ that $/,
];
/** "If present,", "When used,": a condition on something unnamed. */
const ELLIPSIS =
  /^(?:if|when|unless|once|where) (?:not |\w+ly )?(?:present|absent|set|unset|given|empty|true|false|null|missing|sent|known|unknown|non-\w+|[a-z]+ed|`[^`]*`(?=,))(?![\w-])/i;
/** "The request MUST" is one request of many, "Describes the" lacks its subject, and "MUST also" adds to something. */
const IN_A_SETTING = /^The |^[A-Z][a-z]+s (?:the|an?) |\b(?:MUST|SHALL|SHOULD|MAY) also\b/;
/** A second comma closes an aside, before which the subject stands. */
const NO_SUBJECT = /(?:^|: |^[^,]*, |\bthen )$/;
const PHRASE =
  /\b(this|these|those|such(?: an?)?|the|each|both|either|(?<=\b(?:in|for|of|to|by|with|on) |^)that)\b(?= (\S+(?: \S+){0,3})|,)/gi;
const ENDS_PHRASE = new RegExp(
  `^${oneOf("must shall should may can will would is are was were be been has have had does do not and or but if when unless as at by for from in into of on to with without than that which who whose where it they the a an this these also only")}$`,
  "i",
);
/** What follows says which one is meant: "the value of the flag". */
const NARROWS = /^(?:of|that|which|who|whose|where|as)$/;
const WHOLE_DOCUMENT = /^(?:specification|spec|document|standard|memo|rfc|version|protocol|recommendation)$/;
const FORWARD = /^(?:following|same|next|rest)$/;
/** "The server" is the same one all through a standard. */
const PARTY =
  /^(?:client|server|endpoint|peer|sender|receiver|recipient|user|application|system|device|host|node|producer|consumer|product|software)$/;
/** These name a kind of thing that a standard has many of. */
const GENERIC = new RegExp(
  `^${oneOf(
    "value field property attribute parameter argument option member key name entry item element object array list map " +
      "string number integer type flag bit byte header payload body content data length size default format identifier id url uri path " +
      "file method function operation api call callback interface implementation result output input response request message " +
      "frame packet command event error algorithm procedure process step feature functionality extension setting variable register signal",
  )}$`,
);

/** Enough of each word to match its plural. */
export function stemsOf(text: string): string[] {
  return wordsOf(text).map((word) =>
    word.endsWith("s") ? word.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^s])s$/, "") : word,
  );
}

export function isParty(stem: string): boolean {
  return PARTY.test(stem);
}

export function isGeneric(stem: string): boolean {
  return GENERIC.test(stem);
}

/** The words of a noun phrase, and the one that ends it. */
function nounPhrase(following: string): { words: string[]; next: string } {
  const words: string[] = [];
  for (const word of following.split(" ")) {
    const bare = word.replace(/[.,;:)]+$/, "");
    if (/^(?:REQUIRED|OPTIONAL|RECOMMENDED)$/.test(bare)) continue;
    if (ENDS_PHRASE.test(bare) || word.startsWith("(")) return { words, next: bare };
    words.push(bare);
    if (bare !== word || /['’]s$/.test(bare)) break;
  }
  return { words, next: "" };
}

function hasLoosePronoun(sentence: string): boolean {
  const pronoun = PRONOUN.exec(sentence);
  return pronoun !== null && NAMES_NOTHING.some((pattern) => pattern.test(sentence.slice(0, pronoun.index)));
}

export function relianceOf(sentence: string): Reliance {
  const keywords = usedKeywords(sentence);
  const keyword = keywords.find(({ upperCase }) => upperCase) ?? keywords[0];
  const lead = sentence.slice(0, keyword?.start ?? 0);
  const isElliptic = ELLIPSIS.test(sentence);
  const isFragment =
    (keyword !== undefined && NO_SUBJECT.test(lead)) || (sentence.length < 80 && !/[.:]["')]?$/.test(sentence));
  const reliance: Reliance = {
    continues: isElliptic || OPENS_WITH_CONNECTIVE.test(sentence) || ECHO.test(sentence) || hasLoosePronoun(sentence),
    needsPlace: isElliptic || isFragment || IN_A_SETTING.test(sentence),
    pointed: [],
    definite: [],
  };

  for (const { 1: written = "", 2: following = "", index } of matchesOf(PHRASE, sentence)) {
    const { words, next } = nounPhrase(following);
    const stems = words.flatMap(stemsOf);
    const isDefinite = /^(?:the|each|both|either)$/i.test(written);
    const isEarly = index < lead.length;
    if (stems.length === 0) {
      // A bare "this" late in a sentence points into that sentence.
      if (!isDefinite && !NARROWS.test(next) && (isEarly || !keyword) && !sentence.slice(0, index).includes(";"))
        reliance.continues = true;
      continue;
    }
    const known = stemsOf(sentence.slice(0, index));
    if (stems.some((stem) => known.includes(stem)) || FORWARD.test(stems[0] ?? "")) continue;
    if (!isDefinite) {
      if (!WHOLE_DOCUMENT.test(stems[0] ?? "")) reliance.pointed.push(stems);
    } else if (!NARROWS.test(next) && words.every((word) => /^(?:[a-z-]+(?:['’]s)?|API|UR[IL]|ID)$/.test(word))) {
      reliance.definite.push(stems);
      if (isGeneric(stems[0] ?? "") || (isEarly && !stems.some(isParty)) || /ed$/.test(words[0] ?? ""))
        reliance.needsPlace = true;
    }
  }
  return reliance;
}
