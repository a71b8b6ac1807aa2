import type { Section } from "@/server/standards/document";
import { slugOf, splitHeading } from "@/server/standards/section-numbers";
import type { EarlierReading } from "./earlier-reading";
import type { LabelFinder } from "./labels";
import type { Unit } from "./units";

export interface Part {
  section: Section;
  units: Unit[];
  numbered: boolean;
  isAppendix: boolean;
}

const APPENDIX_TITLE = /\b(?:appendix|annex|summary|index|checklist)\b/i;

/** Cuts the document into sections. A heading that is a provision's label opens none. */
export function outlineOf(units: Unit[], labels: LabelFinder, earlier: EarlierReading, warnings: string[]): Part[] {
  const parts = new Map<string, Part>();
  const uses = new Map<string, number>();
  const open: { level: number; part: Part }[] = [];

  const begin = (heading: string, level: number): Part => {
    const { title } = splitHeading(heading);
    const { number: printed, title: firstTitle } = splitHeading(earlier.heading(heading));
    const wanted = printed ?? slugOf(firstTitle);
    const use = (uses.get(wanted.toLowerCase()) ?? 0) + 1;
    uses.set(wanted.toLowerCase(), use);
    const number = use === 1 ? wanted : `${wanted}_${use}`;
    if (printed !== null && use > 1)
      warnings.push(`Section ${printed} is printed again, as "${title}"; that one is section ${number}.`);

    while ((open.at(-1)?.level ?? -1) >= level) open.pop();
    const enclosing = open.at(-1)?.part;
    // A repeated number hangs under its first use, so that naming the number covers both.
    const byNumber = printed === null ? undefined : use > 1 ? parts.get(printed) : nearestPrefix(printed, parts);
    const parent = byNumber && !isInside(enclosing, byNumber, parts) ? byNumber : enclosing;
    const part: Part = {
      section: { number, title, parent: parent?.section.number ?? null, passages: [] },
      units: [],
      numbered: printed !== null,
      isAppendix:
        /^[A-Z]/.test(printed ?? "") ||
        (parts.size > 0 && APPENDIX_TITLE.test(heading)) ||
        (parent?.isAppendix ?? false),
    };
    parts.set(number, part);
    open.push({ level, part });
    return part;
  };

  let current: Part | undefined;
  for (const unit of units) {
    const { kind, text } = unit.passage;
    const label = kind === "heading" ? labels.inHeading(text) : undefined;
    if (kind === "heading" && !label) current = begin(text, unit.level);
    current ??= begin("Preamble", Infinity);
    if (label && !current.numbered) adoptByLabel(current, label.label, parts);
    current.units.push(unit);
    current.section.passages.push(unit.passage);
  }
  return [...parts.values()];
}

function nearestPrefix(number: string, parts: Map<string, Part>): Part | undefined {
  const pieces = number.split(".");
  return pieces.map((_, index) => parts.get(pieces.slice(0, index).join("."))).findLast(Boolean);
}

/** True when unnumbered headings alone lie between the two. */
function isInside(inner: Part | undefined, outer: Part, parts: Map<string, Part>): boolean {
  if (!inner || inner === outer) return inner === outer;
  return !inner.numbered && isInside(parts.get(inner.section.parent ?? ""), outer, parts);
}

/** An unnumbered heading over Requirement 1.1.2 belongs to section 1.1, whatever its level. */
function adoptByLabel(part: Part, label: string, parts: Map<string, Part>): void {
  const owner = nearestPrefix(/\d[\d.-]*$/.exec(label)?.[0].replaceAll("-", ".") ?? "", parts);
  const parent = parts.get(part.section.parent ?? "");
  if (!owner || owner === part) return;
  if (!parent?.numbered || owner.section.number.startsWith(`${parent.section.number}.`))
    part.section.parent = owner.section.number;
}
