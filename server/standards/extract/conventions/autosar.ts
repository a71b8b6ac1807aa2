import type { Unit } from "@/server/standards/extract/units";
import { isTechnicalName } from "@/server/standards/label-shapes";
import { type Span, matchAt, matchesOf, squeeze } from "@/server/standards/text";
import type { Findings, Marked } from "./convention";
import { RunningText } from "./running-text";

// [SWS_Dio_00051] Title ⌈The text.⌋ (SRS_Dio_12003)

const ID = String.raw`[A-Za-z][A-Za-z\d]{1,15}(?:_[A-Za-z\d]{1,30}){0,4}_?\d{3,6}[a-z]?`;
const IDS = new RegExp(String.raw`\b${ID}\b`, "g");
/** An id that opens a line, a cell or a sentence, or that stands right before its bracket. */
const HEAD = new RegExp(
  String.raw`(?=[[S])(?:(?<=^[\d.•* ]{0,20}|[.:|)⌋] ?)\[ ?(${ID}) ?\]|\[ ?(${ID}) ?\](?= ?(?:\{\w+\} ?)?⌈)|^SWS Item[ |]+\[?(${ID})\]?(?: ?:)?)`,
  "gm",
);
const SIGNS = /⌈|ceilingleft|\uf0e9|\[\w+_\d+\].{0,200} d(?:[A-Z]|$)|^Upstream requirements:/;
/** Symbol and TeX fonts have the brackets where others have \uf0e9 and \uf0fb, or "d" and "c". */
const OPENING = /⌈(?![^⌈⌉⌋\n]{0,80}⌉)|glyph\[ceilingleft\]|\uf0e9|(?<=[\s\]}])d(?=[A-Z\s“"•<]|$)/g;
const CLOSINGS = [
  /(?<!⌊[^⌊⌋\n]{0,80})⌋|glyph\[floorright\]|\uf0fb/g,
  /(?<![\p{L}_])c(?= ?\((?: ?\)|[A-Z]+_))/gu,
  /c(?= ?\((?: ?\)$|[A-Z]*RS_))/gm,
];
const BARE_CLOSING = /(?<![\p{L}\d_])c$/gmu;
const TRAILING_REFERENCES = /\s?\((?:\s*|[^()]{0,40}\d{3}[^()]{0,4000})\)/y;
const UPSTREAM = /Upstream requirements?:[^]*/;
const MAX_TITLE_LENGTH = 1500;
const TRACING = /\brequirements? ?trac(?:ing|eability)\b|^[\d. ]*tracing$/i;

interface Head extends Span {
  label: string;
  opening?: Span;
  /** A configuration parameter, whose table has no brackets in older releases. */
  isParameter: boolean;
}

export function autosar(units: Unit[]): Findings {
  if (!units.some(({ passage }) => SIGNS.test(passage.text))) return { marked: [] };
  const running = new RunningText(units);
  const heads = headsOf(running);
  const items = heads.map((head, at) => {
    const next = heads[at + 1]?.start ?? running.text.length;
    return { head, next, closing: closingIn(running, { start: (head.opening ?? head).end, end: next }) };
  });
  const enclosed = items.filter(({ head, closing }) => head.opening && closing);
  if (enclosed.length <= heads.filter(({ opening }) => opening).length / 2) return { marked: [] };
  const marked = items.map(({ head, next, closing }) => markedOf(running, head, closing, next));
  return { marked, asides: tracingRows(units) };
}

/** Other ids are citations, unless one is all that could have begun what a closing bracket ends. */
function headsOf(running: RunningText): Head[] {
  const found = running
    .matchesIn(HEAD, { start: 0, end: running.text.length })
    .filter(({ match }) => !isTechnicalName(match[1] ?? match[2] ?? ""));
  const heads: Head[] = [];
  let isOpen = false;
  found.forEach(({ match, start, end }, at) => {
    const after = { start: end, end: found[at + 1]?.start ?? running.text.length };
    const closing = closingIn(running, after);
    const title = {
      start: end,
      end: Math.min(running.sectionEnd(after), end + MAX_TITLE_LENGTH, closing?.start ?? Infinity),
    };
    const openings = running.matchesIn(OPENING, title);
    const opening = openings.find((each) => each.match[0] !== "d") ?? openings[0];
    const isParameter = match[3] !== undefined && !isOpen;
    const isHead = opening !== undefined || isParameter || (closing !== undefined && !isOpen);
    if (isHead) heads.push({ label: match[1] ?? match[2] ?? match[3] ?? "", start, end, opening, isParameter });
    isOpen = (isOpen || opening !== undefined) && !closing;
  });
  return heads;
}

function closingIn(running: RunningText, span: Span): Span | undefined {
  for (const pattern of CLOSINGS) {
    const [first] = running.matchesIn(pattern, span);
    if (first) return first;
  }
  // The last, since a line may also end with a file's name.
  return running.matchesIn(BARE_CLOSING, { ...span, end: running.sectionEnd(span) }).at(-1);
}

function markedOf(running: RunningText, head: Head, closing: Span | undefined, next: number): Marked {
  const { text } = running;
  const start = (head.opening ?? head).end;
  const isClosed = closing !== undefined && !(head.isParameter && !head.opening);
  const stop = isClosed ? closing.start : running.sectionEnd({ start, end: next });
  const trailing = isClosed ? (matchAt(TRAILING_REFERENCES, text, closing.end)?.[0] ?? "") : "";
  const closed = isClosed ? Math.min(closing.end + trailing.length, next) : stop;
  // A PDF puts the bracket under a table into its last row.
  const end = isClosed && running.unitAt(closed)?.row ? Math.min(lineEnd(text, closed), next) : closed;
  const lead = squeeze(text.slice(head.end, head.opening?.start ?? head.end));
  const sources = `${UPSTREAM.exec(lead)?.[0] ?? ""} ${trailing}`.replace(/-\s/g, "");
  return {
    label: head.label,
    title: lead.replace(UPSTREAM, "").replace(/^[\s:|]+|[\s|]+$/g, ""),
    text: running.wordsIn({ start, end: stop }, { start: closed, end }),
    cites: matchesOf(IDS, sources).map(([id]) => id),
    pieces: running.piecesIn({ start: head.start, end }),
  };
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** The table that quotes another document's requirements, and says which of this one's satisfy them. */
function tracingRows(units: Unit[]): [Unit, string][] {
  let inTracing = false;
  return units.flatMap((unit): [Unit, string][] => {
    if (unit.passage.kind === "heading" && /^\d/.test(unit.passage.text)) inTracing = TRACING.test(unit.passage.text);
    const traces = unit.row && (inTracing || unit.row.header.some((name) => /satisfied by/i.test(name)));
    return traces ? [[unit, "it traces a requirement of another document"]] : [];
  });
}
