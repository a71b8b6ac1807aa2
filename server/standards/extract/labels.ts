import type { Edition } from "@/server/standards/edition";
import {
  CODE,
  NUMBER,
  ROLE,
  TOKEN_END,
  isPlainlyLabel,
  isTechnicalName,
  roleNamed,
  seriesOf,
} from "@/server/standards/label-shapes";
import { type Span, addTo, matchAt, matchesOf, plainPunctuation, textBefore } from "@/server/standards/text";
import { type Claim, claimsOf } from "./conventions/registry";
import { type Reservation, normativeKeywords, usedKeywords } from "./keywords";
import { type Use, isLabelScheme } from "./label-schemes";
import { sectionCodesOf } from "./section-codes";
import type { Row, Unit } from "./units";

/** The span takes in the label's brackets and the punctuation that sets it off. */
export interface PrintedLabel extends Span {
  label: string;
  role: string | null;
}

const NAME = String.raw`(?:(?:Conditional |CONDITIONAL )?(${ROLE}) #?(?:${NUMBER}|${CODE})|${CODE})${TOKEN_END}`;
const LABEL = new RegExp(String.raw`(?<![\p{L}\d_.-])([[(\x60]?)(${NAME})([\])\x60]?)`, "gu");
/** Most text has no label, and this says so far sooner. */
const LABEL_SHAPE = new RegExp(`${CODE}|(?:${ROLE}) #?${NUMBER}`);
const DELIMITER = /(?: \([^()]{1,40}\))?(?: ?:| ?-{1,2}(?= )| ?-(?=\p{L})|\.(?= |$)|$) ?/uy;
const OPENS_SENTENCE = / (?![\p{Ll}]|MUST|SHALL|SHOULD|MAY)(?=[\p{L}"'“`_<[])/uy;
const POINTS_AT_LABEL =
  /(?:\b(?:see|also|in|of|by|per|under|and|or|as|than|unlike|cf\.|(?:according|subject|refers?|conforms?|addition|pursuant|contrary) to|(?:compl(?:y|ies)|accordance|consistent|together) with|satisf(?:y|ies)|follows?|meets?|violates?)|,) ?$/i;
const LETTERED_SECTION = /^[A-Z]\.\d/;
const STATEMENT_COLUMN = /^#|\b(?:id|identifier|label|no|number|ref|req|rule|control|item|description|text)\b/i;
const BIBLIOGRAPHY = /\b(?:references|bibliography)\b/i;

/** Finds where the document gives a statement its label, as opposed to where it cites one. */
export class LabelFinder {
  /** What publishers' conventions have marked out. */
  readonly claims: ReadonlyMap<Unit, Claim[]>;
  private readonly series = new Set<string>();
  private readonly citations: Set<string>;
  /** The labels that conventions gave and cited, and how those are numbered. */
  private readonly claimed = { labels: new Set<string>(), numberings: new Set<string | undefined>() };

  constructor(
    units: Unit[],
    reservation: Reservation,
    readonly edition: Edition,
  ) {
    this.claims = claimsOf(units, edition);
    for (const { label, references = [] } of new Set([...this.claims.values()].flat().map((each) => each.statement)))
      for (const name of [label ?? "", ...references.map(({ words }) => words)]) {
        this.claimed.labels.add(name);
        if (numberingOf(name)) this.claimed.numberings.add(numberingOf(name));
      }

    const uses = new Map<string, Use[]>();
    this.citations = sectionCodesOf(units, edition);
    let heading = "";
    for (const [index, unit] of units.entries()) {
      const { passage, row } = unit;
      if (passage.kind === "code") continue;
      if (passage.kind === "heading") heading = passage.text;
      const found = (row?.cells ?? [passage.text]).flatMap((text) => [...leadingLabels(text), ...trailingLabels(text)]);
      if (found.length === 0) continue;
      const normative = normativeKeywords(passage.text, reservation).length > 0;
      const listed = row?.header.some((name) => /requirement|statement/i.test(name)) ?? false;
      const isCatalogue = !normative && !listed && row !== null && listsThings(row);
      for (const { label, role, start } of found) {
        if (role !== null || (isCatalogue && !isPlainlyLabel(label))) continue;
        if (BIBLIOGRAPHY.test(heading) && !normative && start === 0 && passage.text.startsWith("["))
          this.citations.add(label);
        else
          addTo(uses, seriesOf(label), {
            label,
            opensBlock: start === 0 && (passage.kind !== "heading" || passage.text.includes(":")),
            normative: normative || listed || /\bverify that\b/i.test(passage.text),
            mayCite: reservation !== "none" && !row && start > 0 && passage.text[start] === "[",
            unit,
            next: units[index + 1],
            heading,
          });
      }
    }
    for (const [series, all] of uses) {
      const found = all.filter(({ label }) => !this.citations.has(label));
      if (isLabelScheme(series, found, edition)) this.series.add(series);
    }
  }

  /** A heading that is a label opens no section, whoever reads its statement. */
  inHeading(text: string): PrintedLabel | undefined {
    return leadingLabels(text).find((found) => found.start === 0 && this.accepts(found));
  }

  leading(text: string): PrintedLabel[] {
    return leadingLabels(text).filter((found) => this.accepts(found) && !this.citesClaimed(found, text));
  }

  opening(text: string): PrintedLabel | undefined {
    return this.leading(text).find((found) => found.start === 0);
  }

  trailing(text: string): PrintedLabel[] {
    return trailingLabels(text).filter((found) => this.accepts(found) && !this.citesClaimed(found, text));
  }

  /** Where a convention marks requirements out, an id of theirs that stands anywhere else refers to one. */
  private citesClaimed({ label, role, start, end }: PrintedLabel, text: string): boolean {
    if (this.claimed.labels.has(label)) return true;
    const lostItsMarks = start === 0 && text.startsWith("[") && usedKeywords(text.slice(end)).length > 0;
    return role === null && this.claimed.numberings.has(numberingOf(label)) && !lostItsMarks;
  }

  private accepts({ label, role }: PrintedLabel): boolean {
    return role !== null || (this.series.has(seriesOf(label)) && !this.citations.has(label));
  }
}

/** "_00000" for SWS_Dio_00051, and for the ids of its publisher's other documents. */
function numberingOf(label: string): string | undefined {
  return /(?:_|(?<=\p{L}))\d{3,}$/u.exec(label)?.[0].replace(/\d/g, "0");
}

/** "MODP-2048 | approved" under "Group | Status" names a thing, and states nothing. */
function listsThings({ header, cells }: Row): boolean {
  const namesStatements = header.some((name) => STATEMENT_COLUMN.test(name));
  return header.some(Boolean) && !namesStatements && !cells.some((cell) => / \p{Ll}+\.$/u.test(cell));
}

function* candidates(plain: string): Generator<PrintedLabel & { brackets: string }> {
  if (!/\d/.test(plain) || !LABEL_SHAPE.test(plain)) return;
  for (const { 0: whole, 1: open = "", 2: label = "", 3: role, 4: close = "", index } of matchesOf(LABEL, plain)) {
    if (role === undefined && (isTechnicalName(label) || LETTERED_SECTION.test(label))) continue;
    yield { label, role: roleNamed(role ?? ""), start: index, end: index + whole.length, brackets: open + close };
  }
}

function leadingLabels(text: string): PrintedLabel[] {
  const plain = plainPunctuation(text);
  const labels: PrintedLabel[] = [];
  for (const { brackets, ...found } of candidates(plain)) {
    const delimiter = matchAt(DELIMITER, plain, found.end)?.[0];
    const enclosed = brackets === "[]" || brackets === "()";
    const opens = matchAt(OPENS_SENTENCE, plain, found.end) !== null;
    const before = textBefore(plain, found.start);
    const afterStop = /[.!?]["')]? $/.test(before) && !POINTS_AT_LABEL.test(before);
    const isLabel =
      found.start === 0
        ? delimiter !== undefined || opens || enclosed
        : enclosed
          ? afterStop && opens && labels[0]?.start === 0
          : (afterStop && opens && (found.role !== null || labels.length > 0)) ||
            (delimiter?.includes(":") === true && (afterStop || (labels.length > 0 && !POINTS_AT_LABEL.test(before))));
    if (isLabel) labels.push({ ...found, end: found.end + (delimiter?.length ?? 0) });
  }
  return labels;
}

function trailingLabels(text: string): PrintedLabel[] {
  if (!text.includes("]") && !text.includes(")")) return [];
  const plain = plainPunctuation(text);
  return [...candidates(plain)].filter(
    ({ brackets, role, start }) =>
      start > 0 &&
      (brackets === "[]" || (brackets === "()" && role === null)) &&
      !POINTS_AT_LABEL.test(textBefore(plain, start).replace(/\], $/, "")),
  );
}
