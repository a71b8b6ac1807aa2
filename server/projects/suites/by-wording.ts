import { indexBy } from "@/server/platform/collections";
import { listSome } from "@/server/platform/words";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { addTo } from "@/server/standards/text";
import type { ListedTest } from "./listed-tests";
import { textsOf } from "./name-words";
import type { Suggestion } from "./suggestion";

const LEAST_SIMILARITY = 0.3;
const LEAST_SHARED_WORDS = 2;
const MOST_FOR_A_PROVISION = 3;
const FILLER = new Set(
  `a all an and any are as at be been by can do does e for from g has have i if in is it its may must not of on or s
   shall should such test tests that the their then these this to was when which will with`.split(/\s+/),
);

function stem(word: string): string {
  return word.length > 3
    ? word
        .replace(/ies$/, "y")
        .replace(/(?<!s)s$/, "")
        .replace(/(?<=...)(ing|ed|e)$/, "")
    : word;
}

/** Each stem, with a word that has it. */
function termsOf(text: string): Map<string, string> {
  return new Map(
    textsOf(text).flatMap((word) => (FILLER.has(word) || word.length === 1 ? [] : [[stem(word), word] as const])),
  );
}

/** For each test its nearest provision: the cosine of their words, with rare words counting for more. */
export function suggestByWording(tests: readonly ListedTest[], standard: Standard): Suggestion[] {
  const provisions = standard.document.provisions.filter(({ modality }) => modality !== null);
  const terms = new Map(provisions.map((provision) => [provision, [...termsOf(provision.text).keys()]]));
  const holders = indexBy(provisions, (provision) => terms.get(provision) ?? []);
  const weight = (term: string): number => Math.log(1 + provisions.length / (holders.get(term)?.length ?? 1)) ** 2;
  const lengthOf = (all: string[]): number => Math.sqrt(all.reduce((sum, term) => sum + weight(term), 0));
  const lengths = new Map([...terms].map(([provision, own]) => [provision, lengthOf(own)]));

  const nearest = new Map<Provision, { test: string; similarity: number; words: string[] }[]>();
  for (const { id, name } of tests.filter(({ parent }) => parent === null)) {
    const own = termsOf(name);
    const products = new Map<Provision, number>();
    for (const term of own.keys()) {
      const added = weight(term);
      for (const provision of holders.get(term) ?? []) products.set(provision, (products.get(provision) ?? 0) + added);
    }
    const length = lengthOf([...own.keys()]);
    let best: { provision: Provision; similarity: number } | null = null;
    for (const [provision, product] of products) {
      const similarity = product / (length * (lengths.get(provision) ?? 1));
      if (similarity > (best?.similarity ?? LEAST_SIMILARITY)) best = { provision, similarity };
    }
    if (!best) continue;
    const words = (terms.get(best.provision) ?? []).flatMap((term) => own.get(term) ?? []);
    if (words.length >= LEAST_SHARED_WORDS)
      addTo(nearest, best.provision, { test: id, similarity: best.similarity, words });
  }
  return [...nearest].flatMap(([{ instanceId }, matches]) =>
    matches
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, MOST_FOR_A_PROVISION)
      .map(({ test, words }) => ({
        instanceId,
        test,
        source: "wording" as const,
        why: `It shares the words ${listSome(words, 6)}.`,
      })),
  );
}
