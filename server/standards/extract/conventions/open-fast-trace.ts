import { isBinding, usedKeywords } from "@/server/standards/extract/keywords";
import type { Unit } from "@/server/standards/extract/units";
import { TRACED_ID } from "@/server/standards/label-shapes";
import { splitHeading } from "@/server/standards/section-numbers";
import { type Span, matchesOf } from "@/server/standards/text";
import type { Findings, Marked } from "./convention";
import { RunningText } from "./running-text";

// ### Title
// `req~name~1`
// The description. Rationale: … Covers: … Needs: …

const IDS = new RegExp(TRACED_ID, "gu");
const HEAD = new RegExp(String.raw`^(?:ID: )?\x60?(${TRACED_ID})\x60?(?=$|:? \P{Ll}):?`, "gmu");
/** A cell is one line, in which only its last field shows where an item ends. */
const IN_CELL = new RegExp(
  String.raw`(?<!\S)\x60?(${TRACED_ID})\x60?;? ((?:(?!~\d).){1,4000}?);? Needs: [\w,-]+`,
  "gu",
);
/** Markdown runs lines together, so a field with a short value may stand inside a paragraph. */
const FIELD =
  /^(Description|Rationale|Comment):|(?<=^|[.:] )(Rationale|Comment):|(?<=^| )(?:(Covers|Depends):|(Needs|Tags|Status):(?: [\w-]+(?![\w-]*:)(?:, ?[\w-]+)*(?=$| \w+:)|(?<=Status:) [a-z]+|$))/gm;

export function openFastTrace(units: Unit[]): Findings {
  if (!units.some(({ passage }) => /~\d/.test(passage.text))) return { marked: [] };
  const running = new RunningText(units);
  const heads = running
    .matchesIn(HEAD, { start: 0, end: running.text.length })
    .filter(({ start }) => /paragraph|heading/.test(running.unitAt(start)?.passage.kind ?? ""));
  const marked = heads.map(({ match, start, end }, at): Marked => {
    const body = { start: end, end: running.sectionEnd({ start, end: heads[at + 1]?.start ?? running.text.length }) };
    const above = running.unitAt(start, -1)?.passage;
    const { description, cites, held } = fieldsOf(running, body);
    return {
      label: match[1] ?? "",
      // The heading is the section's title, and so is no part of the text where there is any other.
      text: running.wordsIn(...description) || (above?.kind === "heading" ? splitHeading(above.text).title : ""),
      cites,
      pieces: [{ start, end }, ...held].flatMap((span) => running.piecesIn(span)),
    };
  });
  return { marked: [...marked, ...units.flatMap(markedInRow)] };
}

/** The first cell says what the row's items are about. */
function markedInRow(unit: Unit): Marked[] {
  const [subject = ""] = unit.row?.cells ?? [];
  return (unit.row ? matchesOf(IN_CELL, unit.passage.text) : []).map(
    ({ 0: whole, 1: label = "", 2: text = "", index }) => ({
      label,
      title: index > subject.length ? subject : undefined,
      text,
      pieces: [{ unit, start: index, end: index + whole.length }],
    }),
  );
}

function fieldsOf(running: RunningText, body: Span): { description: Span[]; cites: string[]; held: Span[] } {
  const fields = running.matchesIn(FIELD, body).filter(({ start }) => {
    const kind = running.unitAt(start)?.passage.kind;
    return kind === "paragraph" || (kind === "item" && running.text[start - 1] !== "\n");
  });
  const description = [{ start: body.start, end: fields[0]?.start ?? body.end }];
  const held = [...description];
  const cites: string[] = [];
  let isDescribed = running.wordsIn(...description) !== "";
  for (const [at, { match, start, end }] of fields.entries()) {
    const name = match.slice(1).find(Boolean);
    const value = { start: end, end: fields[at + 1]?.start ?? body.end };
    if (name === "Rationale" || name === "Comment") {
      // A MUST in a remark stays in sight, as a provision of its own.
      const binds = usedKeywords(running.wordsIn(value)).some((keyword) => keyword.upperCase && isBinding(keyword));
      if (!binds) held.push({ start, end: value.end });
      continue;
    }
    const listEnd = name === "Description" ? end : listEndIn(running, value);
    if (name === "Covers" || name === "Depends")
      for (const [id] of matchesOf(IDS, running.text.slice(end, listEnd))) cites.push(id);
    // Prose after the fields that close an item is no longer part of it.
    const describes = name === "Description" || !isDescribed;
    if (describes) description.push({ start: listEnd, end: value.end });
    isDescribed ||= running.wordsIn({ start: listEnd, end: value.end }) !== "";
    held.push({ start, end: describes ? value.end : listEnd });
  }
  return { description, cites, held };
}

/** A field's value is the rest of its line, and the items below it. */
function listEndIn(running: RunningText, value: Span): number {
  const lineEnds = running.matchesIn(/\n/g, value);
  return lineEnds.find(({ end }) => running.unitAt(end)?.passage.kind !== "item")?.start ?? value.end;
}
