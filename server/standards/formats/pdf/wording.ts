// What the words of a line say about its place in the layout.

export const STATES = /\b(?:[Mm]ust|[Ss]hall|[Ss]hould|may|MUST|SHALL|SHOULD|MAY|REQUIRED|RECOMMENDED|OPTIONAL)\b/;
export const ENDS_SENTENCE = /[.:;!?]["'”’)\]]?$/;
export const CAPTION = /^(?:figure|table) \S*\d/i;
export const OPENS_LOWER_CASE = /^\p{Ll}/u;

/** A bullet, or an item's number as the second group. Symbol fonts put their bullets in the private use area. */
export const MARKER =
  /^(?:([•◦▪▫■□●○‣⁃∙·➢✓\p{Co}] ?|[-–—*o] )|(\d{1,3}[.)]|[a-z][.)]|[A-Z]\)|[ivx]{2,4}[.)]|\((?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})\)) )(?=\S)/u;

export function isHeaderRow(cells: string[]): boolean {
  return cells.every((cell) => cell.length < 60 && !STATES.test(cell));
}
