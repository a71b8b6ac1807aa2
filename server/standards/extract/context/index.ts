import { groupBy } from "@/server/platform/collections";
import type { Provision, Section } from "@/server/standards/document";
import { CONTEXT_SEPARATOR } from "@/server/standards/provision-ref";
import { usedKeywords } from "../keywords";
import { antecedentsOf } from "./antecedents";
import { REACH, firstSentence, holds } from "./cuttings";
import { headingsIn } from "./headings";
import { isEntry, leadInsOf } from "./lead-ins";
import { type Spot, nestingOf } from "./nesting";
import { relianceOf, stemsOf } from "./reliance";

interface Marked extends Spot {
  words: string;
  /** The lead-in that the provision's text starts with, if any. */
  opening?: Marked;
}

/** A sentence this short, in the middle of a paragraph, seldom says what it is about. */
const TERSE = 50;

/**
 * A provision may be marked in its lead-in and its list too. Its own words are the first with a keyword, or
 * those from the middle of a passage, since a list is marked whole.
 */
function spotsIn(section: Section): Map<string, Marked> {
  const spots = new Map<string, Marked>();
  for (const nested of nestingOf(section))
    for (const { instanceId, start, end } of nested.passage.marks) {
      const first = spots.get(instanceId);
      const words = nested.passage.text.slice(start, Math.min(end, start + REACH)).trim();
      if (!first || start > 0 || (usedKeywords(first.words).length === 0 && usedKeywords(words).length > 0))
        spots.set(instanceId, { ...nested, start, words, opening: first?.opening ?? first });
    }
  return spots;
}

/** `isRepeated`: the document has the same words elsewhere, so their place is what tells them apart. */
function contextOf({ text, printedLabel }: Provision, spot: Marked, headings: string[], isRepeated: boolean): string {
  const isRow = spot.passage.kind === "row";
  const reliance = relianceOf(firstSentence(isRow ? text : spot.words));
  const leadIns = leadInsOf(spot);
  const [place, { opening }] = [[...headings, ...leadIns], spot];
  const earlier =
    antecedentsOf(spot, reliance, place) || (opening ? antecedentsOf(opening, relianceOf(opening.words), place) : "");
  const told = [...leadIns.filter((each) => !holds(earlier, each)), earlier].filter((each) => !holds(text, each));

  const topic = headings.flatMap(stemsOf);
  const relies =
    (spot.start > 0 && !printedLabel && text.length < TERSE) ||
    reliance.continues ||
    reliance.needsPlace ||
    reliance.pointed.length > 0 ||
    reliance.definite.flat().some((stem) => topic.includes(stem));
  const isPart = leadIns.length > 0 || isEntry(spot) || (isRow && !printedLabel);
  if (told.length === 0 && !relies && !isPart && !isRepeated) return "";
  const own = stemsOf(text);
  // A heading alone helps only if it says something new.
  if (told.length === 0 && topic.every((stem) => own.includes(stem))) return "";
  const parts = [...headings, ...told].map((each) => each.replace(/:$/, ""));
  return [...new Set(parts)].filter(Boolean).join(CONTEXT_SEPARATOR);
}

/**
 * Gives each provision that cannot be read alone the headings, lead-ins and earlier sentences that supply its subject.
 * They are quoted, and no pronoun is replaced, so the reader decides what "it" stands for.
 */
export function withContexts(provisions: Provision[], sections: readonly Section[]): Provision[] {
  const headingsOf = headingsIn(sections);
  const places = new Map(sections.map((each) => [each.number, { headings: headingsOf(each), spots: spotsIn(each) }]));
  const byText = groupBy(provisions, ({ text }) => text);
  return provisions.map((provision) => {
    const { headings = [], spots } = places.get(provision.section) ?? {};
    const spot = spots?.get(provision.instanceId);
    const context = spot && contextOf(provision, spot, headings, byText.get(provision.text)?.length !== 1);
    return context ? { ...provision, context } : provision;
  });
}
