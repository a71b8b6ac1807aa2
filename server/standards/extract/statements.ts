import { InputError } from "@/server/platform/errors";
import { ROLE, ROLE_FORCE, roleNamed } from "@/server/standards/label-shapes";
import { MAX_NESTING } from "@/server/standards/limits";
import { splitHeading } from "@/server/standards/section-numbers";
import type { Span } from "@/server/standards/text";
import type { Claim } from "./conventions/registry";
import { type Reservation, isBinding, normativeKeywords } from "./keywords";
import type { LabelFinder, PrintedLabel } from "./labels";
import { listAfter, listText } from "./lists";
import { rowStatement } from "./rows";
import { sentencesOf } from "./sentences";
import { type Piece, type Statement, textOf, wholeOf } from "./statement";
import { type Row, type Unit, isProse } from "./units";

const BARE_ROLE = new RegExp(String.raw`^(?!Condition|CONDITION)(${ROLE}) ?(?::|\p{Pd}{1,2} ) ?(?=\S)`, "u");
const COMMENTARY = /^(?:rationale|reason|comment|discussion|guidance)s? ?:/i;
const CONDITIONAL =
  /\b(?:if|when|whenever|unless|while|where|upon|once)\b|^(?:for|on|in|after|before) (?!example|particular)/i;
const OPENS_WITH_VERB = /^(?:must|shall|should|may)\b/i;
const MAX_CONTEXT_LENGTH = 400;

/** Reads the statements of one section, in order. */
export class StatementReader {
  private readonly statements: Statement[] = [];
  /** Units that a labelled statement holds, and which yield no unlabelled statement of their own. */
  private readonly held = new Set<Unit>();
  private readonly leadIns = new Map<Unit, Piece>();
  private readonly uses = new Map<Unit | Piece, number>();

  constructor(
    private readonly units: Unit[],
    private readonly labels: LabelFinder,
    private readonly reservation: Reservation,
    private readonly warnings: string[],
  ) {}

  read(): Statement[] {
    this.units.forEach((unit, index) => {
      const claims = this.labels.claims.get(unit);
      if (claims) this.readClaimed(unit, claims, index);
      else if (unit.row) this.readRow(unit, unit.row);
      else if (unit.passage.kind === "heading") this.readHeading(unit, index);
      else if (isProse(unit)) this.readProse(unit, index);
    });
    return this.statements;
  }

  /** What a convention leaves of a paragraph or a row is read as any other text. */
  private readClaimed(unit: Unit, claims: Claim[], index: number): void {
    let start = 0;
    let leavesKeyword = false;
    const readUpTo = (end: number): void => {
      if (isProse(unit) && start < end) this.readSentences({ unit, start, end }, index);
      leavesKeyword ||= this.hasKeyword(unit.passage.text.slice(start, end));
    };
    for (const { piece, statement } of claims.toSorted((a, b) => a.piece.start - b.piece.start)) {
      readUpTo(piece.start);
      if (piece === statement.pieces[0]) this.statements.push(statement);
      start = Math.max(start, piece.end);
    }
    readUpTo(unit.passage.text.length);
    if (unit.row && leavesKeyword) this.readRow(unit, unit.row);
  }

  private readRow(unit: Unit, row: Row): void {
    const statement = rowStatement(unit, row, this.labels, this.reservation);
    if (statement && (statement.label !== null || !this.held.has(unit))) this.statements.push(statement);
  }

  private readHeading(unit: Unit, index: number): void {
    const { text } = unit.passage;
    const label = this.labels.opening(text);
    if (label) return this.readBelow(label, { unit, start: label.end, end: text.length }, index);
    const { title } = splitHeading(text);
    const states = normativeKeywords(title, this.reservation).some(
      (keyword) =>
        keyword.start > 0 && keyword.end < title.length && (isBinding(keyword) || /^(?:SHOULD|MAY)/.test(keyword.word)),
    );
    if (states) this.add(null, [{ unit, start: text.length - title.length, end: text.length }], []);
  }

  private readProse(unit: Unit, index: number): void {
    const { text } = unit.passage;
    const leading = this.labels.leading(text);
    const opening = { unit, start: 0, end: leading[0]?.start ?? text.length };
    const bareRole = BARE_ROLE.exec(text);
    const trailing = this.labels.trailing(text).filter((label) => label.start < opening.end);

    if (this.held.has(unit) && trailing.length === 0 && leading.length === 0) return;
    if (trailing.length > 0) this.readTrailing(trailing, opening, index);
    else if (bareRole) {
      const piece = { ...opening, start: bareRole[0].length };
      this.add({ label: null, role: roleNamed(bareRole[1] ?? "") }, [piece], this.listOf(piece, index));
    } else this.readSentences(opening, index);

    leading.forEach((label, position) => {
      const piece = { unit, start: label.end, end: leading[position + 1]?.start ?? text.length };
      if (textOf(piece)) this.add(label, [piece], this.listOf(piece, index));
      else this.readBelow(label, piece, index);
    });
  }

  /** Each label closes the statement that runs from the label before it. */
  private readTrailing(labels: PrintedLabel[], { unit, end }: Piece, index: number): void {
    const { text } = unit.passage;
    let start = 0;
    let piece: Piece | undefined;
    for (const label of labels) {
      const stop = /^[.,;:]?/.exec(text.slice(label.end, label.end + 1))?.[0] ?? "";
      const own = { unit, start, end: label.start };
      if (textOf(own) || !piece) piece = own;
      start = label.end + stop.length;
      const ending = /[.:]/.test(stop) && !/[.:]$/.test(textOf(piece)) ? stop : "";
      const list = start >= text.length ? listAfter(this.units, index, textOf(piece) + ending) : [];
      this.countUse(piece);
      this.add(label, [...this.contextOf(unit, piece, index), piece], list, ending);
    }
    this.readSentences({ unit, start, end }, index);
  }

  /** The statement under a label that stands alone, or as a heading. */
  private readBelow(label: PrintedLabel, title: Piece, index: number): void {
    const spansParagraphs = title.unit.passage.kind === "heading" && ROLE_FORCE.get(label.role ?? "") !== null;
    const first = this.units[index + 1];
    const body: Unit[] = [];
    for (let at = index + 1, unit = first; unit && !this.endsBody(unit); unit = this.units[++at]) {
      if (first?.quoted ? !unit.quoted : !spansParagraphs && unit !== first) break;
      body.push(unit);
    }
    const prose = body.filter((unit, at) => unit.passage.kind !== "code" || body[at - 1]?.passage.text.endsWith(":"));
    const last = body.at(-1);
    const list = last && isProse(last) ? this.listOf(wholeOf(last), index + body.length) : [];
    const titleStates = this.hasKeyword(textOf(title)) || !prose.some((unit) => this.hasKeyword(unit.passage.text));
    const pieces = [...(titleStates && textOf(title) ? [title] : []), ...prose.map(wholeOf)];
    if (pieces.length === 0) this.warnings.push(`${label.label} has no statement under it.`);
    else this.add(label, pieces, list);
    for (const unit of prose) this.held.add(unit);
  }

  private endsBody(unit: Unit): boolean {
    const { kind, text } = unit.passage;
    if (this.labels.claims.has(unit)) return true;
    if (kind === "code") return false;
    const isNote = ROLE_FORCE.get(roleNamed(BARE_ROLE.exec(text)?.[1] ?? "") ?? "") === null;
    return kind === "heading" || isNote || COMMENTARY.test(text) || this.labels.opening(text) !== undefined;
  }

  private readSentences({ unit, ...span }: Piece, index: number): void {
    if (this.held.has(unit)) return;
    for (const sentence of sentencesOf(unit.passage.text, span)) {
      const piece = { unit, ...sentence };
      const list = this.listOf(piece, index);
      if (this.hasKeyword(textOf(piece))) this.add(null, [...this.contextOf(unit, sentence, index), piece], list);
      for (const member of list) if (isProse(member)) this.leadIns.set(member, piece);
    }
  }

  /** The lead-in or the defined term without which a sentence would lose its condition or its subject. */
  private contextOf(unit: Unit, sentence: Span, index: number): Piece[] {
    const { text } = unit.passage;
    const isFragment = sentence.start === 0 && (/^\p{Ll}/u.test(text) || OPENS_WITH_VERB.test(text));
    const leadIn = this.leadIns.get(unit);
    if (leadIn && leadIn.end - leadIn.start <= MAX_CONTEXT_LENGTH) {
      const governs = !/[.!?]["')]?$/.test(textOf(leadIn)) && CONDITIONAL.test(textOf(leadIn));
      return isFragment || governs ? [leadIn] : [];
    }
    const term = this.units[index - 1];
    const isTerm =
      term &&
      isProse(term) &&
      term.depth < unit.depth &&
      term.passage.text.length <= 80 &&
      !term.passage.text.endsWith(".");
    return isTerm && sentence.start === 0 && OPENS_WITH_VERB.test(text) ? [wholeOf(term)] : [];
  }

  private listOf(piece: Piece, index: number): Unit[] {
    if (piece.end < piece.unit.passage.text.length) return [];
    const following = listAfter(this.units, index, textOf(piece));
    const claimed = following.findIndex((unit) => this.labels.claims.has(unit));
    const list = claimed < 0 ? following : following.slice(0, claimed);
    const [only] = list;
    const standsAlone =
      only?.passage.kind === "paragraph" &&
      only.depth === piece.unit.depth &&
      (this.endsBody(only) || this.hasKeyword(only.passage.text));
    if (standsAlone) return [];
    for (const unit of list) this.countUse(unit);
    return list;
  }

  /** Each use copies the text, so without a bound the output could grow with the square of the input. */
  private countUse(source: Unit | Piece): void {
    const uses = (this.uses.get(source) ?? 0) + 1;
    this.uses.set(source, uses);
    if (uses <= MAX_NESTING) return;
    const text = textOf("unit" in source ? source : wholeOf(source)).slice(0, 60);
    throw new InputError(`"${text}" lies under more than ${MAX_NESTING} nested lists or labels, which is the limit.`);
  }

  private add(
    printed: Pick<Statement, "label" | "role"> | null,
    pieces: Piece[],
    list: Unit[],
    ending: string = "",
  ): void {
    const texts = pieces.map((piece) => (piece.unit.passage.kind === "code" ? listText([piece.unit]) : textOf(piece)));
    const needsStop = (text: string, at: number): boolean => {
      const next = pieces[at + 1];
      return next !== undefined && this.leadIns.get(next.unit) !== pieces[at] && !/[.,;:!?]["')]?$/.test(text);
    };
    const head = texts.map((text, at) => (needsStop(text, at) ? `${text};` : text)).join(" ") + ending;
    const text = list.length > 0 ? `${head} ${listText(list)}` : head;
    // A list under a weaker role may hold a stronger statement, which must not vanish into it.
    const holdsList = printed !== null && (printed.role === null || ROLE_FORCE.get(printed.role) === "SHALL");
    if (holdsList) for (const unit of list) this.held.add(unit);
    this.statements.push({
      label: printed?.label ?? null,
      role: printed?.role ?? null,
      text,
      head,
      operative: holdsList ? text : printed ? head : (texts.at(-1) ?? ""),
      pieces: [...pieces, ...list.map(wholeOf)],
      table: null,
    });
  }

  private hasKeyword(text: string): boolean {
    return normativeKeywords(text, this.reservation).length > 0;
  }
}
