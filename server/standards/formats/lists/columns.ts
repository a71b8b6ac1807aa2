import { listSome } from "@/server/platform/words";
import type { ColumnNames } from "@/server/standards/formats/blocks";
import { wordsOf } from "@/server/standards/text";

/** Patterns for a name as `keyOf` writes it, the surest first. */
const TEXT_NAMES = [
  /^(?:normative |shall )?(?:req|requirement|statement|rule|control|provision|object|reqif)s?(?: (?:text|statement|description|desc))?$/,
  /^(?:text|description|desc|wording|criterion|criteria)$/,
];
const ID_NAMES = [
  /^(?:req|requirement|rule|control|object|foreign) ?(?:id|identifier|no|nr|number|#|ref)$/,
  /^(?:id|uid|identifier|label|key)$/,
  /^(?:#|no|nr|number|ref|reference|item|req|requirement|rule|control)$/,
];
const SECTION_NAME =
  /^(chapter|part|family|domain|category|area|group|section|clause|sub ?(?:section|category))(?: (?:id|no|nr|number|name|title|heading))?$/;
const HEADER_SEARCH_ROWS = 30;

export interface Layout {
  /** The index of the header among the rows; -1 if there is none. */
  headerAt: number;
  text: number;
  id: number | null;
  /** False if the text column was told by its content alone. */
  isNamed: boolean;
  /** For each level of heading, outermost first, the columns that spell it. */
  sections: number[][];
}

/** The layout of a requirement list, or the reason why it is not clear. `rows` holds no empty row. */
export function layoutOf(rows: string[][], chosen: ColumnNames): Layout | string {
  const isWide = rows.some((row) => filled(row) > 1);
  const openings = rows.slice(0, HEADER_SEARCH_ROWS);
  const isFull = (row: string[]): boolean => filled(row) > Number(isWide);
  const textNames = chosen.text ? [chosen.text] : TEXT_NAMES;
  const named = openings.findIndex(
    (row) => isFull(row) && !row.some(isStatement) && row.some((name) => textNames.some((each) => matches(name, each))),
  );
  const widest = Math.max(...openings.map(filled));
  const first = named >= 0 ? named : openings.findIndex((row) => isFull(row) && filled(row) * 2 > widest);
  const lone = named < 0 && rows[0]?.length === 1 && TEXT_NAMES.some((name) => matches(rows[0]?.[0] ?? "", name));
  if (lone && rows.slice(1).some((row) => row.length === 1))
    return "has more cells in a row than in its header. Put quotation marks around a text that holds the separator.";
  const isHeader = named >= 0 || !rows[first]?.some((cell) => isStatement(cell) || /\d$/.test(cell));
  const header = isHeader ? (rows[first] ?? []) : [];
  const body = rows.slice(first + Number(isHeader));
  const columns = (rows[first] ?? []).map((_, at) => at);
  const shown = (all: number[]): string =>
    listSome(
      all.map((at) => `"${(header[at] || rows[first]?.[at] || "").slice(0, 40)}"`),
      20,
    );
  const present = `Its columns are ${shown(columns.filter((at) => rows[first]?.[at]))}.`;
  const called = (name: RegExp | string): number[] => columns.filter((at) => matches(header[at] ?? "", name));
  const mostly = (at: number, test: (cell: string) => boolean): boolean => {
    const cells = body.map((row) => row[at] ?? "").filter(Boolean);
    return cells.length > 0 && cells.filter(test).length * 2 >= cells.length;
  };

  for (const name of [chosen.text, chosen.id])
    if (name && called(name).length === 0) return `has no column "${name}". ${present}`;
  if (body.length === 0) return "has a header and no rows.";
  const [blank, ...alike] = textNames.flatMap(called);
  if (blank !== undefined && alike.length === 0 && body.every((row) => !row[blank]))
    return `has nothing in its column ${shown([blank])}.`;
  const prose = columns.filter((at) => mostly(at, (cell) => cell.split(" ", 3).length === 3));
  const byName = chosen.text
    ? called(chosen.text)
    : [(at: number) => prose.includes(at), (at: number) => prose.length === 0 && mostly(at, (cell) => !isCode(cell))]
        .flatMap((fits) => TEXT_NAMES.map((name) => called(name).filter(fits)))
        .find((found) => found.length > 0);
  const sentences = prose.filter((at) => mostly(at, isStatement));
  // "Requirement" may hold a short title, and "Description" the statement.
  const described =
    chosen.text || byName?.some((at) => sentences.includes(at))
      ? []
      : sentences.filter((at) => TEXT_NAMES.some((name) => called(name).includes(at)));
  const [text, ...rivals] = described.length > 0 ? described : (byName ?? sentences);
  if (text === undefined || rivals.length > 0)
    return `has no clear text column. ${present} Head the one that holds the requirements "Requirement", or name it as the text column (--text-column).`;

  const [id = null] = chosen.id
    ? called(chosen.id)
    : [
        ...ID_NAMES.flatMap(called).filter((at) => at !== text && !prose.includes(at)),
        ...columns.filter(
          (at) => at < text && mostly(at, isCode) && isUnique(body, at) && !SECTION_NAME.test(keyOf(header[at] ?? "")),
        ),
      ];
  const levels = new Map<string, number[]>();
  for (const at of called(SECTION_NAME).filter((each) => each !== text && each !== id)) {
    const level = SECTION_NAME.exec(keyOf(header[at] ?? ""))?.[1] ?? "";
    const others = levels.get(level) ?? [];
    levels.set(level, mostly(at, isCode) ? [at, ...others] : [...others, at]);
  }
  const variety = (level: number[]): number => new Set(body.map((row) => level.map((at) => row[at]).join())).size;
  const sections = [...levels]
    .sort(([a, one], [b, other]) => variety(one) - variety(other) || a.localeCompare(b))
    .map(([, level]) => level);
  return { headerAt: isHeader ? first : -1, text, id, isNamed: byName !== undefined, sections };
}

export function keyOf(name: string): string {
  return (
    wordsOf(name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"))
      .join(" ")
      .replace("req if", "reqif") + (name.endsWith("#") ? " #" : "")
  );
}

function matches(name: string, wanted: RegExp | string): boolean {
  return typeof wanted === "string" ? keyOf(name) === keyOf(wanted) : wanted.test(keyOf(name).trim());
}

export function filled(row: string[]): number {
  return row.filter(Boolean).length;
}

function isStatement(cell: string): boolean {
  const words = cell.split(" ", 7).length;
  return words > 6 || (words > 2 && /\b(?:shall|must|should|may) |[.!]$/i.test(cell));
}

function isCode(cell: string): boolean {
  return /^\S*\d\S*$/.test(cell);
}

function isUnique(rows: string[][], at: number): boolean {
  const cells = rows.map((row) => row[at]).filter(Boolean);
  return new Set(cells).size === cells.length;
}
