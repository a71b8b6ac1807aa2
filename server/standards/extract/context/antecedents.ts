import { LONGEST, cut, firstSentence, isSentence, sentencesBefore } from "./cuttings";
import type { Nested, Spot } from "./nesting";
import { type Reliance, isParty, relianceOf, stemsOf } from "./reliance";

const MOST_SENTENCES = 4;
const MOST_ITEMS = 8;
const NEXT_STEP = /^(?:otherwise|else|then|if (?:so|not),|in (?:this|that) case)/i;
const CONDITIONAL = /^(?:if|when|whenever|unless|once|upon|after|before|while|in (?:the )?case)\b/i;
const INDEFINITE = /^(?:an?|any)$/;

/** What was said just before, nearest first. A list counts as one sentence with its lead-in. */
function saidBefore({ passage, sibling, previous, start }: Spot, { continues, pointed }: Reliance): string[] {
  if (passage.kind === "row") return [];
  const own = sentencesBefore(passage.text, start).filter(isSentence);
  if (own.length > 0 || !sibling || !previous) return own;
  // One item seldom speaks of the one before, unless they are steps.
  if (passage.kind === "item" && !NEXT_STEP.test(passage.text)) return [];
  const before = sentencesBefore(sibling.passage.text);
  if (previous === sibling) return before;
  if (!continues && pointed.length === 0) return [];
  const items: string[] = [];
  for (let at: Nested | undefined = previous; at !== sibling; at = at.previous) {
    if (!at || items.length >= MOST_ITEMS) return [];
    items.unshift(cut(firstSentence(at.passage.text), LONGEST.item));
  }
  return [`${before[0] ?? ""} ${items.join("; ")}`];
}

function leansBack(sentence: string): boolean {
  const { continues, pointed } = relianceOf(sentence);
  return continues || (pointed.length > 0 && /^(?:\S+ )?(?:this|these|such)\b/i.test(sentence));
}

/** The earlier sentences that a sentence relies on, in their order. `place` is the headings and lead-ins above it. */
export function antecedentsOf(spot: Spot, reliance: Reliance, place: readonly string[]): string {
  const { continues, needsPlace, pointed, definite } = reliance;
  if (!continues && pointed.length + definite.length === 0) return "";
  const before = saidBefore(spot, reliance).slice(0, MOST_SENTENCES);
  const opensParagraph = spot.start === 0;
  const [named, said] = [place.flatMap(stemsOf), before.map(stemsOf)];
  // "This object" under "Info Object" is that one, whatever objects the paragraph before spoke of.
  const isPlaced = (phrase: string[]): boolean => opensParagraph && phrase.some((stem) => named.includes(stem));
  const mentioning = (phrase: string[]): number =>
    said.findIndex((stems) => stems.some((stem) => phrase.includes(stem)));
  const introducing = (phrase: string[]): number =>
    said.findIndex((stems) =>
      stems.some(
        (stem, at) =>
          phrase.includes(stem) && stems.slice(Math.max(0, at - 3), at).some((each) => INDEFINITE.test(each)),
      ),
    );

  const wanted = [
    continues && !(opensParagraph && needsPlace) ? 0 : -1,
    ...pointed.map((phrase) => (isPlaced(phrase) ? -1 : Math.max(mentioning(phrase), opensParagraph ? -1 : 0))),
    ...definite.map((phrase) => {
      if (opensParagraph) return isPlaced(phrase) || phrase.some(isParty) ? -1 : introducing(phrase);
      const at = mentioning(phrase);
      return CONDITIONAL.test(before[at] ?? "") || !phrase.some(isParty) ? at : introducing(phrase);
    }),
  ].filter((at) => at >= 0 && at < before.length);
  if (wanted.length === 0) return "";

  const nearest = Math.min(...wanted);
  let source = nearest;
  while (source + 1 < before.length && leansBack(before[source] ?? "")) source += 1;
  const sentences = [...new Set([source, nearest])].map((at) => cut(before[at] ?? "", LONGEST.sentence));
  return sentences.join(source - nearest > 1 ? " … " : " ");
}
