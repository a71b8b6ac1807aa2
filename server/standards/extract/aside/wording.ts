import { REASONS } from "./titles";

export interface Words {
  text: string;
  /** The paragraph or row that holds them. */
  around: string;
  /** A lower-case "may" or "should" under no label, which is often only a turn of phrase. */
  isCasual: boolean;
  /** Where legal text is usual: before the first numbered section, or under a title such as "Notices". */
  isInFront: boolean;
}

export const ITSELF = String.raw`\b(?:this|the present) (?:document|specification|standard|publication|agreement|recommendation|international standard|work|material|memo)\b`;
const OF_ITSELF = new RegExp(ITSELF, "i");
const LEGAL_TERM =
  /\b(?:copyright|patent|trade ?mark|intellectual property|IPR|warrant[yi]|liab(?:le|ilit)|infring|reproduc|republish|derivative work|all rights reserved|written (?:permission|authori[sz]ation|consent)|royalt|licensor|sublicens|disclaim|membership|laws\b)/gi;
const LEGAL_FORMULA =
  /\bno part (?:of [\w ]{1,40})?may be (?:reproduced|copied|utili[sz]ed)|\bnot be held (?:responsible|liable)\b|\bnot be liable\b|\bin no event (?:shall|will)\b[^.]{0,200}\bliable\b|\babove copyright notice\b|\bprovided (?:on an )?["“]as is["”]|\bversion shall (?:govern|prevail)\b|\bwithout the (?:prior |express )*written (?:permission|authori[sz]ation|consent) of\b|\b(?:essential|declared) IPRs?\b|\byou may not use this \w+ except in compliance with the licen[cs]e|\bIPRs essential\b|\bredistributions (?:of source code|in binary form) must\b/i;
const OF_PRODUCTS = /\b(?:conform|compl(?:y|ies|ying|iant)|implementations?\b)/i;

const VERB = "(?:shall|must|should|may|will|can|required|recommended|optional)(?: not)?";
const QUOTED_VERB = `["“'‘]${VERB}[,.]?["”'’]`;
const EXPLAINS = new RegExp(
  [
    `^(?:the )?(?:use of the )?(?:key ?words?|words?|terms?|(?:modal |auxiliary )?verbs?|verbal forms?|constructions?|phrases?) (?:${QUOTED_VERB}|${VERB},? (?:is|are|and|or|indicates?|denotes?|means?)\\b)`,
    `^(?:[\\d.]+ )?["“'‘]?${VERB}["”'’]?[ :;|\\p{Pd}]+(?:indicates|denotes|means|(?:is )?used to|this (?:word|phrase)|a key ?word)\\b`,
    String.raw`\b(?:words|terms|verbs|verbal forms) \W{0,2}${VERB}\W{1,7}${VERB}\W{1,7}(?:and \W{0,2})?${VERB}\b`,
    `^${QUOTED_VERB}(?:,| and| or| is| are)`,
  ].join("|"),
  "iu",
);
const WITHDRAWN =
  /^[[(]?(?:void|deleted|removed|withdrawn|reserved|not used|(?:intentionally )?left blank)[\])]?\.?$|^\[(?:deleted|removed|withdrawn|moved to)\b[^\]]*\]\.?$|^\W?these requirements are not applicable to this specification/i;
const CONTENTS_LINE = /(?:\. ?){5} ?\d{1,4}$/;
const CONTACT =
  /\b(?:comments?|inquiries|enquiries|feedback|questions)\b[^.]{0,160}\b(?:be (?:sent|submitted|addressed|directed))\b/i;

function legalTerms(text: string): number {
  return new Set(text.toLowerCase().match(LEGAL_TERM)).size;
}

/** A format may have a copyright field, so one legal word proves nothing. */
function isLegal({ text, around, isCasual, isInFront }: Words): boolean {
  if (LEGAL_FORMULA.test(text)) return true;
  const signs = legalTerms(around) + Number(OF_ITSELF.test(around)) + Number(LEGAL_FORMULA.test(around));
  if (signs < 2) return false;
  if (isCasual) return isInFront || OF_ITSELF.test(around);
  if (isInFront) return !OF_PRODUCTS.test(text) || legalTerms(text) > 0;
  return signs > 2 && OF_ITSELF.test(text) && legalTerms(text) > 0 && !OF_PRODUCTS.test(text);
}

/** Why words require nothing, wherever they stand. */
export function reasonInWording(words: Words): string | null {
  const { text, around, isCasual } = words;
  if (WITHDRAWN.test(text)) return "withdrawn";
  if (CONTENTS_LINE.test(text)) return REASONS.contents;
  if (EXPLAINS.test(text) || (isCasual && EXPLAINS.test(around))) return REASONS.keywords;
  if (isLegal(words)) return REASONS.legal;
  const isContact = CONTACT.test(text) && (words.isInFront || OF_ITSELF.test(text) || text.includes("@"));
  return isCasual && isContact ? REASONS.address : null;
}
