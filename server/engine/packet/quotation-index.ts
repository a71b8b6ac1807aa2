import { indexBy } from "@/server/platform/collections";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { MIN_QUOTED_WORDS, wordsOf } from "./quotations";

export interface Quoted {
  provisions: Provision[];
  ambiguous: boolean;
}

interface Entry {
  provision: Provision;
  words: string;
}

/** Each run of as many words as the shortest quotation has. */
function phrasesOf(words: string): string[] {
  const all = words.trim().split(" ");
  return all.slice(MIN_QUOTED_WORDS - 1).map((_, at) => all.slice(at, at + MIN_QUOTED_WORDS).join(" "));
}

/** A quotation is compared with the few provisions that share a phrase with it, and not with the whole standard. */
class QuotationIndex {
  private readonly byPhrase: Map<string, Entry[]>;
  private readonly byOpening: Map<string, Entry[]>;

  constructor({ document }: Standard) {
    const entries = document.provisions.map((provision) => ({ provision, words: wordsOf(provision.text) }));
    this.byPhrase = indexBy(entries, ({ words }) => new Set(phrasesOf(words)));
    this.byOpening = indexBy(entries, ({ words }) => phrasesOf(words).slice(0, 1));
  }

  /** The provisions that hold the quotation or, failing that, that it holds whole. Those `near` are tried first. */
  find(quotation: string, near: ReadonlySet<Provision>): Quoted {
    const quoted = wordsOf(quotation);
    const phrases = phrasesOf(quoted);
    const [rarest = []] = phrases.map((phrase) => this.byPhrase.get(phrase) ?? []).sort((a, b) => a.length - b.length);
    // The shortest quotation is its own phrase, and may stand in hundreds of provisions.
    const holders = phrases.length === 1 ? rarest : rarest.filter(({ words }) => words.includes(quoted));
    const choose = (isWanted: (provision: Provision) => boolean): Quoted => {
      const wanted = (entries: Entry[]): Provision[] => entries.map(({ provision }) => provision).filter(isWanted);
      const holding = wanted(holders);
      if (holding.length > 0) return { provisions: holding, ambiguous: holding.length > 1 };
      const opened = [...new Set(phrases)].flatMap((phrase) => this.byOpening.get(phrase) ?? []);
      return { provisions: wanted(opened.filter(({ words }) => quoted.includes(words))), ambiguous: false };
    };
    const nearby = near.size > 0 ? choose((provision) => near.has(provision)) : undefined;
    return nearby?.provisions.length ? nearby : choose(() => true);
  }
}

const indexes = new WeakMap<Standard, QuotationIndex>();

export function provisionsQuoted(quotation: string, standard: Standard, near: ReadonlySet<Provision>): Quoted {
  const index = indexes.get(standard) ?? new QuotationIndex(standard);
  indexes.set(standard, index);
  return index.find(quotation, near);
}
