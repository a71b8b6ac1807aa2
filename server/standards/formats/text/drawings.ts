import { stretchesOf } from "@/server/platform/collections";
import { squeeze } from "@/server/standards/text";
import type { Line } from "./pages";

const RULE = /^[+|][-=+|: ]*[+|]$/;
const BIT_RULER = /\+-\+-\+-\+/;
const DRAWN = /[-=_]{4}|\+--|--\+|\+-\+|-->|<--/;
const CODE = /^(?:[\w<>-]+\s+(?:=\/?|::=)\s|[;#{}]|\/[*/]|\/ )|(?:\);|[{}]|\*\/)$|\s{2};\s/;

const isRule = (line: Line): boolean => RULE.test(line.text) && /--|==/.test(line.text);

/** Prose taken for a figure would yield no provision, so only plain signs of drawing or code count. */
export function isFigure(lines: Line[]): boolean {
  if (lines.some(({ text }) => /^\/\*+$|^\*+\/$/.test(text))) return true;
  const signs = lines.filter(({ text }) => DRAWN.test(text) || CODE.test(text) || /^\|.*\|$/.test(text)).length;
  const sentences = lines.filter(({ text }) => /^[^;|/#]{0,80}\b(?:must|shall|should|may)\b/i.test(text)).length;
  return sentences === 0 && signs * 2 >= lines.length;
}

export function readTable(lines: Line[]): { header: string[]; rows: string[][] } | null {
  const rule = lines.find(isRule);
  if (!rule || lines.some(({ text }) => !/^[+|].*[+|]$/.test(text) || BIT_RULER.test(text))) return null;

  const edges = [...rule.text.matchAll(/[+|]/g)].map((match) => match.index);
  const bands: string[][][] = [[]];
  for (const line of lines) {
    if (isRule(line)) bands.push([]);
    else bands.at(-1)?.push(cellsOf(line.text, edges));
  }
  const [top, ...others] = bands.filter((band) => band.length > 0);
  if (!top || edges.length < 3) return null;
  if (others.length === 0) return { header: [], rows: unruledRows(top) };

  const header = merged(top);
  const everyRowIsRuled = others.length > 1 || rule.text.includes("=");
  const rows = everyRowIsRuled ? others.map(merged) : others.flatMap(unruledRows);
  // A table that runs over a page break prints its header again.
  return { header, rows: rows.filter((row) => row.join("|") !== header.join("|")) };
}

/** Cuts at the rule's corners where it can, since a cell may itself hold a bar. */
function cellsOf(text: string, edges: number[]): string[] {
  const aligned = text.length - 1 === edges.at(-1) && edges.every((edge) => text[edge] === "|");
  const cells = aligned
    ? edges.slice(1).map((edge, index) => text.slice((edges[index] ?? 0) + 1, edge))
    : text.slice(1, -1).split("|");
  return cells.map(squeeze);
}

function unruledRows(band: string[][]): string[][] {
  const spaced = band.some((cells) => !cells.some(Boolean));
  const rows = stretchesOf(band, (cells) => (spaced ? cells.some(Boolean) : !cells[0]));
  return rows.map(merged).filter((row) => row.some(Boolean));
}

function merged(lines: string[][]): string[] {
  const columns: string[][] = [];
  for (const cells of lines)
    cells.forEach((cell, column) => (columns[column] ??= []).push(/\w-$/.test(cell) ? cell : `${cell} `));
  return columns.map((parts) => squeeze(parts.join("")));
}
