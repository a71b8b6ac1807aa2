import { stretchesOf } from "@/server/platform/collections";
import { wholeOf } from "@/server/standards/extract/statement";
import type { Unit } from "@/server/standards/extract/units";
import { NUMBER, roleNamed } from "@/server/standards/label-shapes";
import type { Findings, Marked } from "./convention";

// Requirement 1 | /req/core/http
// A             | The first part.

const TITLE = new RegExp(
  String.raw`^(Requirement|Req\b|Recommendation|Permission)(?: (${NUMBER}))?(?:$|:? (?=[^a-z]|http)|:$)`,
  "i",
);
const IDENTIFIER = /^`?(?:https?:\/\/\S*?)?(\/?(?:req|rec|per)\/[\w./-]*\w)`?[;:]?(?: |$)/;
const PART = /^\(?([A-Z]{1,2})[.:)]?$/;
const NAMES_IDENTIFIER = /^(?:identifier|label|id|uri):?$/i;
const NAMES_STATEMENT = /^(?:statement|part|description|requirement):?$/i;
const BOOKKEEPING = /^(?:included in|obligation|conformance tests?|inherit|classification):?$/i;
const NOT_A_REQUIREMENT = /^(?:(?:requirements?|conformance) class|(?:abstract|conformance) test)\b/i;

export function ogc(units: Unit[]): Findings {
  const boxes = stretchesOf(
    units.filter(({ row }) => row && !row.isList),
    (unit, [first]) => unit.row?.table === first?.row?.table && !opensBox(unit),
  );
  const marked = boxes.flatMap(markedOf);
  const others = marked.length > 0 ? boxes.filter(([first]) => NOT_A_REQUIREMENT.test(first?.passage.text ?? "")) : [];
  return { marked, asides: others.flat().map((unit) => [unit, "it describes a class of requirements or a test"]) };
}

function opensBox({ row }: Unit): boolean {
  return TITLE.exec(row?.cells[0] ?? "")?.[2] !== undefined;
}

/** A heading over several columns is repeated in each. */
function cellsOf({ row }: Unit): string[] {
  return [...new Set(row?.cells)].filter(Boolean);
}

function markedOf(box: Unit[]): Marked[] {
  const [heading, word = "", number] = TITLE.exec(box[0]?.row?.cells.find(Boolean) ?? "") ?? [];
  if (heading === undefined) return [];
  const [[first = "", ...beside] = [], ...rows] = box.map(cellsOf);

  let identifier: string | undefined;
  const withoutIdentifier = (text: string): string => {
    const found = identifier === undefined ? IDENTIFIER.exec(text) : null;
    identifier ??= found?.[1];
    return text.slice(found?.[0].length);
  };
  const title = withoutIdentifier(first.slice(heading.length));
  const parts = [withoutIdentifier(beside.join(" "))];
  for (const [name = "", ...cells] of rows) {
    const text = cells.join(" ");
    const letter = PART.exec(name)?.[1];
    if (NAMES_STATEMENT.test(name)) parts.push(text);
    else if (!text) parts.push(withoutIdentifier(name));
    else if (letter) parts.push(`${letter}: ${text}`);
    else if (NAMES_IDENTIFIER.test(name)) parts.push(withoutIdentifier(text));
    else if (!BOOKKEEPING.test(name)) parts.push(`${name.replace(/:$/, "")}: ${text}`);
  }

  const label = number === undefined ? identifier : `${word} ${number}`;
  const isBox = identifier !== undefined || parts.some((part) => part.startsWith("A: "));
  if (label === undefined || !isBox) return [];
  const aliases = identifier === undefined || identifier === label ? undefined : [identifier];
  const text = parts.filter(Boolean).join(" ");
  // An index of the requirements has their names alone.
  return text
    ? [{ label, role: roleNamed(word) ?? "Requirement", aliases, title, text, pieces: box.map(wholeOf) }]
    : [];
}
