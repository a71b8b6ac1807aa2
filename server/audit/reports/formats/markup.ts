import { escapeUTF8 } from "entities";

/** Text that is already markup. */
export class Markup {
  constructor(readonly source: string) {}
}

type Piece = string | number | false | Markup | readonly Piece[];

function sourceOf(piece: Piece): string {
  if (piece instanceof Markup) return piece.source;
  if (typeof piece === "object") return piece.map(sourceOf).join("");
  // An XML parser turns a line break or a tab in an attribute into a space.
  return piece === false ? "" : escapeUTF8(String(piece)).replaceAll("\n", "&#10;").replaceAll("\t", "&#9;");
}

/** A template for XML or HTML that escapes whatever is put into it, unless that is markup itself. */
export function markup(parts: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...pieces.map(sourceOf)));
}

export function xmlDocument(root: Markup): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root.source}\n`;
}
