import { isDeepStrictEqual } from "node:util";
import { groupBy, indexBy } from "@/server/platform/collections";
import type { Provision } from "../document";
import { spellUnicodeScripts } from "../scripts";
import { labelKey, type Standard } from "../standard";
import { plainPunctuation, squeeze, wordsOf } from "../text";

/** SAME: the words and the force. TWIN: so too, but the words stand in several places, and which is which is a guess. */
export type Likeness = "SAME" | "TWIN" | "CHANGED";

export interface Pair {
  before: Provision;
  after: Provision;
  likeness: Likeness;
}

/** The share of their words that two texts need in common to count as one provision, reworded. */
const MIN_SHARED_WORDS = 0.55;
/** A word in more provisions than this suggests no partner, which keeps the search near linear. */
const COMMON_WORD = 100;

/** Layout, and the style of hyphens and quotation marks, are no change. */
export function wordingOf({ modality, text }: Pick<Provision, "modality" | "text">): string {
  const plain = plainPunctuation(squeeze(spellUnicodeScripts(text).normalize("NFKC")));
  return `${modality} ${plain.replace(/[“”]/g, '"').replace(/[‘’]/g, "'")}`;
}

export function normativeOf({ document }: Standard): Provision[] {
  return document.provisions.filter(({ modality }) => modality !== null);
}

/** Best first. */
function alike(before: readonly Provision[], after: readonly Provision[]): [Provision, Provision][] {
  const entries = after.map((provision) => ({ provision, words: new Set(wordsOf(provision.text)) }));
  const index = indexBy(entries, ({ words }) => words);
  const scored = before.flatMap((old) => {
    const words = [...new Set(wordsOf(old.text))];
    const holders = words.map((word) => index.get(word) ?? []).filter(({ length }) => length <= COMMON_WORD);
    return [...new Set(holders.flat())]
      .map((other) => {
        const shared = words.filter((word) => other.words.has(word)).length;
        return { old, next: other.provision, score: (2 * shared) / (words.length + other.words.size) };
      })
      .filter(({ score }) => score >= MIN_SHARED_WORDS);
  });
  return scored.sort((a, b) => b.score - a.score).map(({ old, next }) => [old, next]);
}

/** Which normative provision of one revision is which of the other. A positional label counts for nothing by itself. */
export function pairProvisions(from: Standard, to: Standard): Pair[] {
  const [olds, nexts] = [normativeOf(from), normativeOf(to)];
  // One text under two names, where nothing is a guess.
  if (isDeepStrictEqual(olds, nexts))
    return olds.map((old, place) => ({ before: old, after: nexts[place] ?? old, likeness: "SAME" }));
  return pairByWords(from, to);
}

function pairByWords(from: Standard, to: Standard): Pair[] {
  const [before, after] = [new Set(normativeOf(from)), new Set(normativeOf(to))];
  const pairs: Pair[] = [];
  const join = (old: Provision, next: Provision | undefined, likeness: Likeness): void => {
    if (!next || !before.has(old) || !after.has(next)) return;
    before.delete(old);
    after.delete(next);
    pairs.push({ before: old, after: next, likeness });
  };
  const match = (
    keyOf: (provision: Provision, standard: Standard) => string | null,
    likeness: Likeness,
    onlyUnique: boolean,
  ): void => {
    // Uniqueness is judged in the whole revision: the last two of several twins are still twins.
    const partners = groupBy(onlyUnique ? normativeOf(to) : after, (provision) => keyOf(provision, to));
    for (const [key, olds] of groupBy(onlyUnique ? normativeOf(from) : before, (each) => keyOf(each, from))) {
      const nexts = partners.get(key) ?? [];
      if (key === null || (onlyUnique && (olds.length > 1 || nexts.length > 1))) continue;
      olds.forEach((old, place) => join(old, nexts[place], likeness));
    }
  };
  const titleOf = ({ section }: Provision, standard: Standard): string =>
    wordsOf(standard.section(section)?.title ?? "").join(" ");
  const printed = ({ printedLabel, label }: Provision): string | null => (printedLabel ? labelKey(label) : null);
  const titled = (each: Provision, standard: Standard): string => `${titleOf(each, standard)}\n${wordingOf(each)}`;

  match(wordingOf, "SAME", true);
  match(titled, "SAME", true);
  match((each, standard) => printed(each) && `${printed(each)}\n${titled(each, standard)}`, "SAME", true);
  match((each, standard) => `${labelKey(each.label)}\n${titled(each, standard)}`, "TWIN", false);
  match(titled, "TWIN", false);
  match(wordingOf, "TWIN", false);
  const reworded = alike([...before], [...after]);
  for (const [old, next] of reworded) if (printed(old) === printed(next)) join(old, next, "CHANGED");
  for (const [old, next] of reworded) join(old, next, "CHANGED");
  match(printed, "CHANGED", false);
  return to.inDocumentOrder(pairs.map((pair) => ({ pair, instanceId: pair.after.instanceId }))).map(({ pair }) => pair);
}
