import { namesStandard } from "@/server/standards/mentions";
import type { Standard } from "@/server/standards/standard";
import { namingsIn } from "./lookup";
import type { RequestClass } from "./packet";
import { changeWords, questionWords, standardTerms } from "./request-syntax";

export interface Classification {
  class: RequestClass;
  /** The words that decided it. */
  reason: string;
}

function termsOfAStandard(request: string, standards: readonly Standard[]): string | null {
  for (const standard of standards) {
    const words = namingsIn(request, standard)[0]?.words ?? namesStandard(request, standard);
    if (words) return words;
  }
  return standardTerms(request);
}

function quote(words: string): string {
  return `"${words.replace(/^"|"$/g, "")}"`;
}

export function classifyRequest(request: string, standards: readonly Standard[]): Classification {
  const change = changeWords(request);
  const terms = termsOfAStandard(request, standards);
  const bound = standards.length > 0;
  if (change) {
    const asks = `asks for a change (${quote(change)})`;
    if (!terms) return { class: "IMPLEMENTATION", reason: `${asks}, and names no standard, provision or compliance` };
    if (!bound) return { class: "IMPLEMENTATION", reason: `${asks}, and the project binds no standard` };
    return { class: "MIXED", reason: `${asks} in the standard's terms (${quote(terms)})` };
  }
  const about = terms ?? /\b(?:shall|permitted|mandatory|prohibited)\b/i.exec(request)?.[0];
  if (bound && about) {
    const question = questionWords(request);
    const asks = question ? `asks (${quote(question)})` : "asks for no change, and is";
    return { class: "NORMATIVE", reason: `${asks} about the standard (${quote(about)})` };
  }
  return { class: "GENERAL", reason: "asks for no change, and is not about a bound standard" };
}
