import {
  CODE,
  NUMBER,
  ROLE,
  TOKEN_END,
  isPlainlyLabel,
  isTechnicalName,
  seriesOf,
} from "@/server/standards/label-shapes";
import { labelKey } from "@/server/standards/standard";
import { capitalise, matchAt, textBefore } from "@/server/standards/text";
import { type NameIndex, type NumberedLabel, WORDED, schemeOf, shapeOf, splitLabel, wordedKey } from "./name-index";
import { ascending } from "./number-order";
import { type Phrase, type Target, provisionTarget, sectionTarget, separatorAt } from "./phrase";

const ROLE_LABEL = new RegExp(
  String.raw`(conditional )?(${ROLE}|provision|req(?=s?\.? ))(s?)\.? {0,3}#?(${NUMBER}|(?<= )[a-z][a-z\d_-]{1,90}-\d{1,9})${TOKEN_END}`,
  "iuy",
);
const CODE_LABEL = new RegExp(`${CODE}${TOKEN_END}`, "iuy");
const BARE_NUMBER = new RegExp(`-?${NUMBER}${TOKEN_END}`, "uy");
const ENDS_TOKEN = new RegExp(String.raw`${TOKEN_END}|(?=-\p{L})`, "uy");
const FILE_NAME = /\.[a-z]{1,4}$/i;
const DIGEST = /@[\da-f]{4,64}\b/iy;
const NAMES_GROUP = / (?:provisions|rules|requirements)\b/iy;
const NUMBERS_SOMETHING_ELSE = /(?:\b(?:version|release|figure|table|step|item|python|node|tls|http) |[/=])$/i;

interface Head extends NumberedLabel {
  end: number;
  plural: boolean;
}

/** A label, and the list or range that it opens. */
export function provisionsAt(text: string, at: number, index: NameIndex): Phrase | null {
  const worded = wordedAt(text, at, index);
  const head = worded ?? headAt(text, at, index);
  if (!head) return null;
  const digest = matchAt(DIGEST, text, head.end)?.[0];
  if (digest) return { targets: [provisionTarget(head.label + digest.toLowerCase())], end: head.end + digest.length };
  if (worded) return { targets: [provisionTarget(worded.label)], end: worded.end };

  const joined = exists(head.label, index) ? null : joinedRange(head);
  const members: NumberedLabel[] = joined ? [joined[0], ...between(...joined, index), joined[1]] : [head];
  let previous = joined?.[1] ?? head;
  let { end } = head;
  for (let separator = separatorAt(text, end); separator; separator = separatorAt(text, end)) {
    const shortened = shortenedAt(text, separator.end, previous, head.plural, separator.isRange, index);
    const next = shortened ?? (separator.isRange ? headAt(text, separator.end, index) : null);
    if (!next || text[next.end] === "@") break;
    const inner = exists(next.label, index) ? null : joinedRange(next);
    const range = inner ?? (separator.isRange ? ([previous, next] as const) : null);
    if (inner) members.push(inner[0]);
    for (const member of range ? between(range[0], range[1], index) : []) members.push(member);
    previous = inner?.[1] ?? next;
    members.push(previous);
    ({ end } = next);
  }
  const namesGroup = matchAt(NAMES_GROUP, text, end) !== null;
  return { targets: members.flatMap((member) => resolve(member, namesGroup, index)), end };
}

/** The whole token counts, so that a mistyped id is reported, and is not taken for a shorter one. */
function wordedAt(text: string, at: number, index: NameIndex): Head | null {
  const token = index.worded.size > 0 ? matchAt(WORDED, text, at)?.[0] : undefined;
  if (token === undefined) return null;
  const unknown = index.schemes.has(schemeOf(token)) && !FILE_NAME.test(token) && !exists(token, index);
  const label = index.worded.get(wordedKey(token)) ?? (unknown ? token : undefined);
  return label === undefined ? null : { label, prefix: label, number: "", end: at + token.length, plural: false };
}

function exists(label: string, index: NameIndex): boolean {
  return index.labels.get(label).length > 0;
}

function headAt(text: string, at: number, index: NameIndex): Head | null {
  const head = (label: string, end: number, plural: boolean = false): Head => ({ ...splitLabel(label), end, plural });
  const known = index.labels.longestAt(text, at, (end) => matchAt(ENDS_TOKEN, text, end) !== null);
  if (known?.values[0] && !/^\d/.test(known.values[0])) return head(known.values[0], known.end);

  const role = matchAt(ROLE_LABEL, text, at);
  if (role) {
    const [whole, conditional, word = "", plural, number = ""] = role;
    const isCode = /^[a-z]{2}/i.test(number) || exists(number, index);
    const label = `${conditional ? "Conditional " : ""}${capitalise(word)} ${number}`;
    // In "requirement REQ-12" the label is the code, which is read when the scan reaches it.
    if (
      isCode &&
      !exists(label, index) &&
      (headAt(number, 0, index) || !index.standard.section(number.replace(/-\d+$/, "")))
    )
      return null;
    return head(/^(?:provision|req)$/i.test(word) ? number : label, at + whole.length, plural !== "");
  }

  const code = matchAt(CODE_LABEL, text, at)?.[0];
  if (code && (isPlainlyLabel(code) || (index.series.has(seriesOf(code)) && !isTechnicalName(code)))) {
    // "req2" is a variable, and so is PORT_PIN_0 where the labels are PORT001 and so on.
    const isConstant = /_\p{L}/u.test(code) && index.byPrefix.has(seriesOf(code));
    if (!isConstant && /[-_.]\d|^[A-Z]+\d|^[a-z]\d/.test(code)) return head(code, at + code.length);
  }

  const number = matchAt(BARE_NUMBER, text, at)?.[0];
  if (!number || !/\d[.-]\d/.test(number) || NUMBERS_SOMETHING_ELSE.test(textBefore(text, at))) return null;
  const bare = head(number, at + number.length);
  const fitted = joinedRange(bare)?.[0].number ?? number;
  const fits = index.byNumber.has(number.toLowerCase()) || index.byNumber.has(fitted);
  return fits && (number.includes(".") || exists(number, index)) ? bare : null;
}

/** A later member that leaves out the prefix ("4.8-3"), or all but the last number ("-3", "3"). */
function shortenedAt(
  text: string,
  at: number,
  previous: NumberedLabel,
  plural: boolean,
  isRange: boolean,
  index: NameIndex,
): Head | null {
  const printed = matchAt(BARE_NUMBER, text, at)?.[0];
  if (printed === undefined || (/^[A-Z]/.test(printed) && exists(printed, index))) return null;
  const isLastNumber = /^-?\d+[a-z]?$/.test(printed);
  const number = isLastNumber ? previous.number.replace(/\d+[a-z]?$/, printed.replace("-", "")) : printed;
  const next = { label: previous.prefix + number, prefix: previous.prefix, number, end: at + printed.length, plural };
  if (!isLastNumber) return plural || number.includes("-") === previous.number.includes("-") ? next : null;
  if (plural || printed.startsWith("-")) return next;
  // In "set the field of Rule 4-1 to 2" and "Rule 4-1 and 2 tests", 2 is no label.
  const endsClause = matchAt(/[.,;:)]|$| (?:and|or|of|in)\b/y, text, next.end) !== null;
  return exists(next.label, index) && (/^\d+$/.test(previous.number) || (endsClause && !isRange)) ? next : null;
}

/** "4.8-1-4.8-5", as a range written with a dash reads once its dashes are hyphens. */
function joinedRange({ prefix, number }: NumberedLabel): [NumberedLabel, NumberedLabel] | null {
  const parts = number.split("-");
  const [from, to] = [parts.slice(0, parts.length / 2).join("-"), parts.slice(parts.length / 2).join("-")];
  if (parts.length % 2 !== 0 || !from.includes(".") || shapeOf(from) !== shapeOf(to)) return null;
  return [
    { label: prefix + from, prefix, number: from },
    { label: prefix + to, prefix, number: to },
  ];
}

function between(from: NumberedLabel, to: NumberedLabel, index: NameIndex): NumberedLabel[] {
  const wanted = [labelKey(from.prefix), labelKey(to.prefix || from.prefix)];
  // A range of Requirements takes in the Conditional Requirements that are numbered among them.
  const prefixes = new Set(wanted.flatMap((prefix) => [prefix, `conditional ${prefix}`]));
  return index
    .labelsBetween(...ascending(from.number, to.number))
    .filter(({ prefixKey }) => from.prefix === "" || prefixes.has(prefixKey));
}

function resolve({ label, prefix, number }: NumberedLabel, namesGroup: boolean, index: NameIndex): Target[] {
  const [exact] = index.labels.get(label);
  if (exact !== undefined) return [provisionTarget(exact)];
  const fitting = index.byNumber.get(number.toLowerCase()) ?? [];
  const qualified = prefix === "" ? fitting : fitting.filter((each) => labelKey(each).endsWith(` ${labelKey(label)}`));
  if (qualified.length > 0) return qualified.map(provisionTarget);
  if (/-/.test(number)) return [provisionTarget(label)];

  // "Rule 3" among Rules 1 and 2 is a label that does not exist, although there is a section 3.
  const series = index.byPrefix.get(labelKey(prefix)) ?? [];
  const below = series.filter((each) => each.number.startsWith(`${number}.`) || each.number.startsWith(`${number}-`));
  const section = index.standard.section(number);
  const couldBeLabel =
    below.length === 0 && (series.length === 0 || series.some((each) => shapeOf(each.number) === shapeOf(number)));
  if (section && (namesGroup || !couldBeLabel)) return [sectionTarget(section.number)];
  if (below.length > 0) return below.map((each) => provisionTarget(each.label));
  return [namesGroup ? sectionTarget(number) : provisionTarget(label)];
}
