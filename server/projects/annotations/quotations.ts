import { distance } from "fastest-levenshtein";
import { cached } from "@/server/engine/evidence/cached";
import { uniqueBy } from "@/server/platform/collections";
import type { Provision, Section } from "@/server/standards/document";
import { sectionsCited, slugOf } from "@/server/standards/naming/anchors";
import type { Standard } from "@/server/standards/standard";
import type { Span } from "@/server/standards/text";

/** A word, a number with its points, or a comparison. Line breaks, hyphens, case and markup make no difference. */
const WORD = /[\p{L}\p{N}]+(?:(?<=\d)\.\d+)*|[≤≥≠]|(?<=\s)[<>]=?(?=\s)/gu;
/** What a source document has and its reading drops: the address of a link, and the number or letter of an item. */
const LINK = /\]\([^()\s]*\)/g;
const ITEM = /(?<=^|\s)\(?(\d{1,2}|[a-z])[.)](?=\s)/g;
const LEAST_FOR_A_SLIP = 20;

const wordsIn = (text: string): string => (text.toLowerCase().match(WORD) ?? []).join("");

/** Some text as one run of letters, and where its words and its provisions lie in that. */
interface Letters {
  text: string;
  edges: Set<number>;
  marks: (Span & { provision: Provision })[];
}

function lettersOf(passages: Section["passages"], standard: Standard): Letters {
  const letters: Letters = { text: "", edges: new Set([0]), marks: [] };
  for (const passage of passages) {
    const marks = passage.marks.map((mark) => ({ mark, start: Infinity, end: 0 }));
    for (const { 0: word, index } of passage.text.matchAll(WORD)) {
      const start = letters.text.length;
      letters.text += word.toLowerCase();
      letters.edges.add(letters.text.length);
      for (const each of marks.filter(({ mark }) => mark.start <= index && index < mark.end))
        Object.assign(each, { start: Math.min(each.start, start), end: letters.text.length });
    }
    for (const { mark, start, end } of marks) {
      const provision = standard.provision(mark.instanceId);
      if (provision?.modality && start < end) letters.marks.push({ provision, start, end });
    }
  }
  return letters;
}

function startsOf(text: string, words: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) starts.push(at);
  return starts;
}

type Search = (text: string, words: string) => Span[];

const exactly: Search = (text, words) => startsOf(text, words).map((start) => ({ start, end: start + words.length }));

/** As Duvet does, this forgives one wrong letter. It forgives no digit and no sign, which would be another requirement. */
const nearly: Search = (text, words) => {
  if (words.length < LEAST_FOR_A_SLIP) return [];
  const half = Math.floor(words.length / 2);
  const figuresOf = (some: string): string => some.replace(/\p{L}/gu, "");
  // One of the two halves is as it should be.
  const [heads, tails] = [exactly(text, words.slice(0, half)), exactly(text, words.slice(half))];
  return [-1, 0, 1]
    .flatMap((more) => [
      ...heads.map(({ start }) => ({ start, end: start + words.length + more })),
      ...tails.map(({ end }) => ({ start: end - words.length - more, end })),
    ])
    .filter(({ start, end }) => {
      const found = text.slice(start, end);
      return distance(found, words) <= 1 && figuresOf(found) === figuresOf(words);
    });
};

const overlapOf = (a: Span, b: Span): number => Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));

/** The provisions of which a span is half, and those in which half of it lies, unless that half is a shorter one's. */
function provisionsIn({ marks }: Letters, span: Span): Provision[] {
  const touched = new Set(marks.filter((mark) => overlapOf(mark, span) > 0).map(({ provision }) => provision));
  const shares = [...touched].map((provision) => {
    const own = marks.filter((mark) => mark.provision === provision);
    const length = own.reduce((sum, { start, end }) => sum + end - start, 0);
    return { provision, length, quoted: own.reduce((sum, mark) => sum + overlapOf(mark, span), 0) };
  });
  const holders = shares.filter(({ quoted }) => 2 * quoted >= span.end - span.start);
  const [holder] = holders.sort((a, b) => a.length - b.length);
  return shares.filter((each) => each === holder || 2 * each.quoted >= each.length).map(({ provision }) => provision);
}

interface Place {
  section: Section;
  provisions: Provision[];
}

/**
 * Each reading is the provisions at one place that has the words. There is none for words that require nothing.
 * `cause` completes "the annotation …".
 */
export type Quoted = { readings: Provision[][]; cause?: undefined } | { cause: string };

/** Finds quotations in one standard. */
export class Quotations {
  private readonly sections = new Map<Section, Letters[]>();
  private readonly anchors = new Map<string, Section[] | null>();

  constructor(private readonly standard: Standard) {}

  /** A section's text, and then each of its provisions alone: a correction or a list's lead-in can word one otherwise. */
  private textsOf(section: Section): Letters[] {
    return cached(this.sections, section, () => {
      const own = this.standard.within(section.number).filter((each) => each.section === section.number);
      const alone = own.map(({ text, instanceId }) =>
        lettersOf([{ kind: "paragraph", text, marks: [{ instanceId, start: 0, end: text.length }] }], this.standard),
      );
      return [lettersOf(section.passages, this.standard), ...alone];
    });
  }

  private placesIn(section: Section, words: string, search: Search): Place[] {
    const [whole = [], ...alone] = this.textsOf(section).map((letters) =>
      search(letters.text, words)
        .filter(({ start, end }) => letters.edges.has(start) && letters.edges.has(end))
        .map((span) => ({ section, provisions: provisionsIn(letters, span) })),
    );
    if (whole.some(({ provisions }) => provisions.length > 0)) return whole;
    // A provision that leads into a list has the words of each item too.
    const same = alone.flat().filter(({ provisions }) => provisions.some(({ text }) => wordsIn(text) === words));
    return same.length > 0 ? same : [...whole, ...alone.flat()];
  }

  /** From the first scope that has the words. */
  private search(wordings: readonly string[], scopes: readonly (readonly Section[])[]): Place[] {
    for (const search of [exactly, nearly])
      for (const sections of scopes)
        for (const words of wordings) {
          const places = sections.flatMap((section) => this.placesIn(section, words, search));
          if (places.length > 0) return places;
        }
    return [];
  }

  find(anchor: string, quote: string): Quoted {
    const { standard } = this;
    const plain = quote.replace(LINK, "]");
    const wordings = [...new Set([quote, plain, plain.replace(ITEM, "")].map(wordsIn))].filter(Boolean);
    if (wordings.length === 0) return { cause: "quotes nothing" };
    const cited = cached(this.anchors, anchor, () => sectionsCited(anchor, standard));
    if (!cited) return { cause: `cites ${anchor}, which ${standard.name} does not have` };

    const below = cited.flatMap(({ number }) =>
      [...standard.subtree(number)].flatMap((each) => standard.section(each) ?? []),
    );
    let places = this.search(wordings, [cited, below]);
    if (places.length === 0) {
      places = this.search(wordings, [standard.document.sections]);
      if (!places[0]) return { cause: `quotes words that ${standard.name} does not have` };
      if (cited[0])
        return { cause: `cites section ${cited[0].number}, and its words are in section ${places[0].section.number}` };
    }
    const readings = uniqueBy(
      places.map(({ provisions }) => provisions).filter(({ length }) => length > 0),
      (provisions) => provisions.map(({ instanceId }) => instanceId).join(),
    );
    // An anchor may be the label of a provision, which then tells it from another with the same words.
    const labelled = readings.filter((some) => some.some(({ label }) => slugOf(label) === slugOf(anchor)));
    return { readings: labelled.length > 0 ? labelled : readings };
  }
}
