import { groupBy } from "@/server/platform/collections";
import type { Edition } from "@/server/standards/edition";
import { isPlainlyLabel } from "@/server/standards/label-shapes";
import { plainPunctuation, wordsOf } from "@/server/standards/text";
import { usedKeywords } from "./keywords";
import type { Row, Unit } from "./units";

/** A code that stands where a label would. */
export interface Use {
  label: string;
  normative: boolean;
  opensBlock: boolean;
  /** In brackets after the text, where a citation stands too, in a document whose keywords are deliberate. */
  mayCite: boolean;
  unit: Unit;
  next: Unit | undefined;
  /** The last heading before it. */
  heading: string;
}

const NAMES_THINGS =
  /^(?:key ?words?|fields?|parameters?|constants?|symbols?|signals?|registers?|versions?|releases?)(?: name)?$/i;
const NAMES_IDS = /^#|\b(?:id|label|req|rule|control)\b/i;
const HISTORY = /\bhistory\b|\bchange ?log\b|\brelease notes\b/i;
const DATED =
  /\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?,? (?:\d\d?, )?\d{4}\b|\b\d{4}-\d\d(?:-\d\d)?\b/;
/** ANGLE_1, where a label would be padded or dotted. */
const VARIABLE = /^[A-Z_]+_\d$/;
/** One paragraph may hold thousands of codes, and is looked at for each. */
const MAX_SAMPLE_LENGTH = 500;
const MIN_RUN = 5;
const MIN_STATEMENT_WORDS = 3;
const MIN_STATING_SHARE = 1 / 3;

/** Whether the codes of one series label statements. */
export function isLabelScheme(series: string, uses: Use[], edition: Edition): boolean {
  if (uses.some(({ label }) => isPlainlyLabel(label))) return true;
  return hasLabelShape(series, uses)
    ? edition.since(3, isUsedConsistently(uses), true)
    : edition.since(3, isNumberedRun(uses), false);
}

/** PORT108 has no sign of being a label, except that many like it open requirements. */
function isNumberedRun(uses: Use[]): boolean {
  const stating = uses.filter(
    (use) => use.normative && use.opensBlock && !use.unit.row && /^[A-Z]+\d{3,}$/.test(use.label),
  );
  return new Set(stating.map(({ label }) => label)).size >= MIN_RUN && isUsedConsistently(uses);
}

function hasLabelShape(series: string, uses: Use[]): boolean {
  const normative = uses.filter((use) => use.normative).length;
  // XC2S50-5 is a part number.
  if (normative === 0 && uses.every(({ label }) => /\d\p{Lu}+\d/u.test(label))) return false;
  if (uses.some(({ label }) => /[-_.]\d/.test(label)))
    return normative > 0 || uses.length > 1 || uses.some((use) => use.opensBlock);
  // "RSV1: 1 bit" and "X25519: ..." name things, so R1 and R2 count only as a series of statements.
  return series.length <= 2 && normative >= Math.max(2, uses.length / 2);
}

function isUsedConsistently(uses: Use[]): boolean {
  const labels = [...groupBy(uses, ({ label }) => label).values()];
  // One code is no scheme, so it has to be set off from a statement as only a label is.
  if (labels.length === 1) return uses.some((use) => isSetOff(use) && states(use));
  return labels.filter((own) => own.some(states)).length >= labels.length * MIN_STATING_SHARE;
}

function isSetOff({ label, unit: { passage, row } }: Use): boolean {
  if (row) return columnOf(label, row) === 0 || NAMES_IDS.test(row.header[columnOf(label, row)] ?? "");
  const text = plainPunctuation(passage.text);
  const after = text.slice(text.indexOf(label) + label.length);
  return passage.kind === "heading" || /^\x60?(?:$|[\]).]| ?[:(-])/.test(after) || /(?:-|\d[.]|_\d)\d/.test(label);
}

/** Whether a statement goes with the code, as opposed to a value, a date or an address. */
function states({ label, normative, mayCite, unit: { passage, row }, next, heading }: Use): boolean {
  const column = row?.header[columnOf(label, row)] ?? "";
  if (NAMES_THINGS.test(column)) return false;
  if (normative) return true;
  const own = plainPunctuation(passage.text.slice(0, MAX_SAMPLE_LENGTH)).replace(label, "");
  if (mayCite || HISTORY.test(heading) || DATED.test(own)) return false;
  const isTitle = !row && (passage.kind === "heading" || wordsOf(own).length === 0);
  const text = isTitle ? `${own} ${next?.passage.text.slice(0, MAX_SAMPLE_LENGTH) ?? ""}` : own;
  if (NAMES_IDS.test(column)) return true;
  if (VARIABLE.test(label)) return usedKeywords(text).length > 0;
  const words = text.match(/(?<![\p{L}\d])\p{Ll}{2,}/gu) ?? [];
  return words.length >= MIN_STATEMENT_WORDS || (words.length > 0 && /\p{L}\.(?: |$)/u.test(text));
}

function columnOf(label: string, { cells }: Row): number {
  return cells.findIndex((cell) => plainPunctuation(cell).includes(label));
}
