import { indexBy } from "@/server/platform/collections";
import type { Provision } from "@/server/standards/document";
import { normativeOf } from "@/server/standards/revisions/pair";
import type { Standard } from "@/server/standards/standard";
import { wordsOf } from "@/server/standards/text";

const PHRASE_WORDS = 4;
/** Of a provision's phrases. Less than the whole allows for a cut or a small rewording. */
const SHARE = { whole: 0.9, most: 0.6, trace: 0.25 };
/** A keyword inside a sentence. Tests say "must" and "should" in their own words all the time. */
const REQUIREMENT = /(?:\S+[ \t]+){2}(?:MUST|SHALL|SHOULD|MAY|shall)(?:[ \t]+\S+){3}/;

export interface Quotations {
  quoted: Provision[];
  /** Whether the source quotes a requirement, and it is not this one. */
  belies(provision: Provision): boolean;
}

function phrasesOf(text: string): Set<string> {
  const words = wordsOf(text);
  return new Set(words.slice(PHRASE_WORDS - 1).map((_, at) => words.slice(at, at + PHRASE_WORDS).join(" ")));
}

/** Finds the provisions whose words a test's source repeats, in a comment, a string or an annotation alike. */
export function quotationReader(standard: Standard): (source: string) => Quotations {
  const phrases = new Map(normativeOf(standard).map((provision) => [provision, phrasesOf(provision.text)]));
  const holders = indexBy(phrases.keys(), (provision) => phrases.get(provision) ?? []);
  return (source) => {
    const shares = new Map<Provision, number>();
    for (const phrase of phrasesOf(source))
      for (const provision of holders.get(phrase) ?? [])
        shares.set(provision, (shares.get(provision) ?? 0) + 1 / (phrases.get(provision)?.size ?? 1));
    // Neighbouring provisions can differ by a few words, so short of the whole only the nearest counts.
    const best = [...shares.values()].reduce((most, share) => Math.max(most, share), SHARE.most);
    const quoted = [...shares].flatMap(([provision, share]) => (share >= Math.min(best, SHARE.whole) ? provision : []));
    const quotesUnknown = (provision: Provision): boolean =>
      (phrases.get(provision)?.size ?? 0) > 0 &&
      (shares.get(provision) ?? 0) < SHARE.trace &&
      source.split("\n").some((line) => REQUIREMENT.test(line.slice(0, 1000)));
    return {
      quoted,
      belies: (provision) => !quoted.includes(provision) && (quoted.length > 0 || quotesUnknown(provision)),
    };
  };
}
