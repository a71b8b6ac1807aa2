import { numeral } from "@/server/standards/formats/markup/numerals";
import { type Element, childAt, childrenOf } from "@/server/standards/formats/markup/tree";
import { type ParagraphStyle, valueAt } from "./styles";

const NUMERALS = new Map([
  ["lowerLetter", "a"],
  ["upperLetter", "A"],
  ["lowerRoman", "i"],
  ["upperRoman", "I"],
]);
const DEEPEST_LEVEL = 8;

export interface Numbered {
  level: number;
  /** Empty for a bullet. */
  text: string;
  /** The number comes with words of its own: "REQ-007", "Rule 4-1". */
  isLabel: boolean;
}

/** Word stores no automatic number: each is counted from the paragraphs before it. */
export class Numbering {
  private readonly lists: Map<string | undefined, Element>;
  private readonly definitions: Map<string | undefined, Element>;
  private readonly counters = new Map<Element, number[]>();
  private readonly restarted = new Set<Element>();

  constructor(root: Element | undefined) {
    this.lists = new Map(childrenOf(root, "num").map((list) => [list.attributes.numId, list]));
    this.definitions = new Map(childrenOf(root, "abstractNum").map((each) => [each.attributes.abstractNumId, each]));
  }

  next(style: ParagraphStyle): Numbered | null {
    const list = this.lists.get(style.property("numPr", "numId"));
    const definition = list && this.definitionOf(list);
    if (!list || !definition) return null;
    const levels = childrenOf(definition, "lvl");
    const ofStyle = levels.find((each) => style.ids.includes(valueAt(each, "pStyle") ?? ""))?.attributes.ilvl;
    const level = Math.min(
      DEEPEST_LEVEL,
      Math.abs(Number.parseInt(style.property("numPr", "ilvl") ?? ofStyle ?? "", 10) || 0),
    );
    const at = (all: Element[], index: number): Element | undefined =>
      all.find(({ attributes }) => attributes.ilvl === String(index));
    const overrideAt = (index: number): Element | undefined => at(childrenOf(list, "lvlOverride"), index);
    const formatAt = (index: number): Element | undefined => childAt(overrideAt(index), "lvl") ?? at(levels, index);
    const startAt = (index: number): number =>
      Number(valueAt(overrideAt(index), "startOverride") ?? valueAt(formatAt(index), "start") ?? 0);

    // Lists that share a definition count on from one another, unless one says to start again.
    const counts = this.counters.get(definition) ?? [];
    this.counters.set(definition, counts);
    const override = overrideAt(level);
    const restarts = override && childAt(override, "startOverride") && !this.restarted.has(override);
    if (restarts) this.restarted.add(override);
    const previous = restarts ? NaN : (counts[level] ?? NaN);
    counts[level] = Number.isNaN(previous) ? startAt(level) : previous + 1;
    for (let index = 0; index < counts.length; index++) {
      if (index < level && Number.isNaN(counts[index] ?? NaN)) counts[index] = startAt(index);
      if (index > level && level < Number(valueAt(formatAt(index), "lvlRestart") ?? index)) counts[index] = NaN;
    }

    const format = formatAt(level);
    const pattern = valueAt(format, "numFmt") === "bullet" ? "" : (valueAt(format, "lvlText") ?? "");
    const text = pattern.slice(0, 200).replace(/%([1-9])/g, (_, digit: string) => {
      const index = Number(digit) - 1;
      const kind = childAt(format, "isLgl") ? "decimal" : (valueAt(formatAt(index), "numFmt") ?? "");
      const written = numeral(counts[index] ?? startAt(index), NUMERALS.get(kind));
      return kind === "none" ? "" : written.padStart(kind === "decimalZero" ? 2 : 1, "0");
    });
    return { level, text: text.trim(), isLabel: /\p{L}/u.test(pattern) };
  }

  private definitionOf(list: Element): Element | undefined {
    const own = this.definitions.get(valueAt(list, "abstractNumId"));
    const link = valueAt(own, "numStyleLink");
    return link ? [...this.definitions.values()].find((each) => valueAt(each, "styleLink") === link) : own;
  }
}
