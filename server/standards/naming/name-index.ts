import type { Section } from "@/server/standards/document";
import { NUMBER, seriesOf } from "@/server/standards/label-shapes";
import { type Standard, labelKey } from "@/server/standards/standard";
import { addTo, matchAt, wordsOf } from "@/server/standards/text";
import { NumberOrder } from "./number-order";

export interface NumberedLabel {
  label: string;
  prefix: string;
  number: string;
}

const LABEL_PARTS = new RegExp(String.raw`^(.*? (?=[A-Z][.-]?\d)|.*?)(${NUMBER.replace("[.-]?)?", "\\.)?")})$`, "u");
export const WORDED = /\p{L}[\p{L}\d]{0,40}(?:[-._~/]{1,2}[\p{L}\d]{1,60}){1,40}/uy;
const NUMBERED = /^[^~/]*(?<!-\p{Ll}+-\p{Ll}.*)\d[a-z]?$/u;
const WORD = /[^\p{L}\p{N}]{0,4}[\p{L}\p{N}]+/uy;
const MAX_NAME_WORDS = 16;

export function splitLabel(label: string): NumberedLabel {
  const [, prefix = label, number = ""] = LABEL_PARTS.exec(label) ?? [];
  return { label, prefix, number };
}

/** "4.2-1" and "10.3-12" have one shape. */
export function shapeOf(number: string): string {
  return number.replace(/[^.-]+/g, "0");
}

/** "tck-id-topics-birth", "req~name~1" and "/req/core/http", none of which is one of a numbered run. */
function isWorded(name: string): boolean {
  return matchAt(WORDED, wordedKey(name), 0)?.[0] === wordedKey(name) && !NUMBERED.test(name);
}

export function wordedKey(name: string): string {
  return name.toLowerCase().replace(/^\//, "");
}

/** "req~", "req/" or "tck-id-". */
export function schemeOf(name: string): string | undefined {
  return /^[^~]+~|^[^/]+\/(?=.+\/)|^(?:[^-._]+[-._]){2}/.exec(wordedKey(name))?.[0];
}

/** Names of several words, found in running text. */
class Phrases<Value> {
  private readonly values = new Map<string, Value[]>();
  private readonly openings = new Set<string>();

  constructor(private readonly keyOf: (words: string) => string) {}

  add(name: string, value: Value): void {
    addTo(this.values, this.keyOf(name), value);
    this.openings.add(wordsOf(name)[0] ?? "");
  }

  get(name: string): Value[] {
    return this.values.get(this.keyOf(name)) ?? [];
  }

  longestAt(text: string, at: number, mayEndAt: (end: number) => boolean): { values: Value[]; end: number } | null {
    let found = null;
    for (let end = at, words = 0; words < MAX_NAME_WORDS; words++) {
      const word = matchAt(WORD, text, end)?.[0];
      if (word === undefined || (words === 0 && !this.openings.has(word.toLowerCase()))) break;
      end += word.length;
      const values = mayEndAt(end) ? this.get(text.slice(at, end)) : [];
      if (values.length > 0) found = { values, end };
    }
    return found;
  }
}

/** Everything that one standard can be asked for by name. */
export class NameIndex {
  readonly labels = new Phrases<string>(labelKey);
  readonly titles = new Phrases<Section>((words) => wordsOf(words).join(" "));
  readonly byNumber = new Map<string, string[]>();
  readonly byPrefix = new Map<string, NumberedLabel[]>();
  readonly series = new Set<string>();
  /** Labels and aliases that are made of words, by `wordedKey`. */
  readonly worded = new Map<string, string>();
  /** What those begin with. */
  readonly schemes = new Set<string | undefined>();
  private labelOrder?: NumberOrder<NumberedLabel & { prefixKey: string }>;
  private sectionOrder?: NumberOrder<Section>;

  constructor(readonly standard: Standard) {
    for (const { label, printedLabel, aliases = [] } of standard.document.provisions) {
      const worded = printedLabel ? [label, ...aliases].filter(isWorded) : [];
      for (const name of worded) {
        // An alias stands for itself only where the label would be ambiguous.
        this.worded.set(wordedKey(name), standard.named(label).length > 1 ? name : label);
        if (schemeOf(name)) this.schemes.add(schemeOf(name));
      }
      if (worded.includes(label) || this.labels.get(label).length > 0) continue;
      const parts = splitLabel(label);
      this.labels.add(label, label);
      this.series.add(seriesOf(label));
      addTo(this.byNumber, parts.number.toLowerCase(), label);
      addTo(this.byPrefix, labelKey(parts.prefix), parts);
    }
    for (const label of standard.document.provisions.flatMap(({ formerLabels = [] }) => formerLabels)) {
      this.labels.add(label, label);
      addTo(this.byPrefix, labelKey(splitLabel(label).prefix), splitLabel(label));
    }
    for (const section of standard.document.sections) {
      this.titles.add(section.title, section);
      if (/^\p{Ll}/u.test(section.number)) this.titles.add(section.number, section);
    }
  }

  labelsBetween(low: string, high: string): (NumberedLabel & { prefixKey: string })[] {
    this.labelOrder ??= new NumberOrder(
      [...this.byPrefix].flatMap(([prefixKey, labels]) => labels.map((label) => ({ ...label, prefixKey }))),
    );
    return this.labelOrder.between(low, high);
  }

  /** Numbered ones. */
  sectionsBetween(low: string, high: string): Section[] {
    this.sectionOrder ??= new NumberOrder(
      this.standard.document.sections.filter(({ number }) => !/^\p{Ll}/u.test(number)),
    );
    return this.sectionOrder.between(low, high);
  }
}

const indexes = new WeakMap<Standard, NameIndex>();

export function nameIndexOf(standard: Standard): NameIndex {
  const index = indexes.get(standard) ?? new NameIndex(standard);
  indexes.set(standard, index);
  return index;
}
