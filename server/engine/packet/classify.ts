import { namesStandard } from "@/server/standards/mentions";
import { placesRequested } from "@/server/standards/requested";
import type { Standard } from "@/server/standards/standard";
import { namingsIn } from "./lookup";
import type { RequestClass } from "./packet";
import { isAboutTheCode, isAboutTheText, NAME, sentencesOf, standardTerms, type Sentence } from "./request-syntax";

export interface Classification {
  class: RequestClass;
  /** The words that decided it. */
  reason: string;
}

/** An id that is also a word ("FRAME") names the standard only in its own capitals, or as an authority. */
function appealsTo(request: string, standard: Standard): string | null {
  const name = namesStandard(request, standard);
  if (!name || !/^\p{L}+$/u.test(name) || request.includes(standard.id)) return name;
  const authority = `\\b(?:per|according to|follow|satisfy|meet)\\s+${name}\\b|\\b${name}\\s+(?:requires?|says?|specifies|standard|spec)`;
  return new RegExp(authority, "i").test(request) ? name : null;
}

function termsOfAStandard(request: string, standards: readonly Standard[]): string | null {
  for (const standard of standards) {
    const words = namingsIn(request, standard)[0]?.words ?? appealsTo(request, standard);
    if (words) return words;
  }
  return standardTerms(request);
}

const ADJOINING_NAMES = new RegExp(`${NAME}(?:(?:'s|,| of| in)? ${NAME})+`, "g");

/** A name is one word to the syntax, though it may hold a full stop or look like code. */
function withNamesMasked(request: string, standard: Standard): string {
  const quoted = new Set(namingsIn(request, standard).map(({ words }) => words));
  let [masked, read] = ["", 0];
  for (const { start, end } of placesRequested(request, standard))
    [masked, read] = [masked + request.slice(read, start) + NAME, end];
  masked = (masked + request.slice(read)).replace(/"[^"]*"/g, (words) => (quoted.has(words) ? NAME : words));
  const name = appealsTo(request, standard);
  return name ? masked.replaceAll(name, NAME) : masked;
}

function readRequest(request: string, standards: readonly Standard[]): Sentence[] {
  return sentencesOf(standards.reduce(withNamesMasked, request).replace(ADJOINING_NAMES, NAME));
}

function quote(words: string): string {
  return `"${words.replace(/^"|"$/g, "")}"`;
}

/** If it does not, a verdict on the tree as it stands answers it. */
export function asksForChange(request: string, standards: readonly Standard[]): boolean {
  return readRequest(request, standards).some(({ mood }) => mood === "COMMAND");
}

/** In a standard's terms, only what is plainly about the standard goes without a verdict. */
export function classifyRequest(request: string, standards: readonly Standard[]): Classification {
  const sentences = readRequest(request, standards);
  const [change, question] = (["COMMAND", "QUESTION"] as const).map((wanted) =>
    sentences.find(({ mood }) => mood === wanted),
  );
  const terms = termsOfAStandard(request, standards);
  const bound = standards.length > 0;
  if (change) {
    const asks = `asks for a change (${quote(change.words)})`;
    if (!terms) return { class: "IMPLEMENTATION", reason: `${asks}, and names no standard, provision or compliance` };
    if (!bound) return { class: "IMPLEMENTATION", reason: `${asks}, and the project binds no standard` };
    return { class: "MIXED", reason: `${asks} in the standard's terms (${quote(terms)})` };
  }
  if (bound && terms && (sentences.some(isAboutTheCode) || !(question ?? sentences.every(isAboutTheText))))
    return {
      class: "MIXED",
      reason: `${question ? "asks about" : "speaks of"} the code in the standard's terms (${quote(terms)})`,
    };
  const about = terms ?? /\b(?:shall|permitted|mandatory|prohibited)\b/i.exec(request)?.[0];
  if (bound && about) {
    const asks = question ? `asks (${quote(question.words)})` : "asks for no change, and is";
    return { class: "NORMATIVE", reason: `${asks} about the standard (${quote(about)})` };
  }
  return { class: "GENERAL", reason: "asks for no change, and is not about a bound standard" };
}
