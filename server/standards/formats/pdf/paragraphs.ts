import { CODE, ROLE } from "@/server/standards/label-shapes";
import { plainPunctuation } from "@/server/standards/text";
import type { PlacedLine } from "./lines";
import type { Typography } from "./typography";
import { ENDS_SENTENCE, MARKER, OPENS_LOWER_CASE, STATES } from "./wording";

const OPENS_CLAUSE = new RegExp(
  String.raw`^(?:(?:${ROLE})(?: \S*\d|:)|${CODE}:? \p{Lu}|\[${CODE}\] \p{Lu}\p{Ll}.*:|(?:\d+|[A-Z])(?:\.\d+)+\.? \p{Lu})`,
  "u",
);

/** Whether `line` goes on with the paragraph. In doubt it does, since a cut sentence loses its meaning. */
export function continues(paragraph: PlacedLine[], line: PlacedLine, typography: Typography): boolean {
  const [first] = paragraph;
  const above = paragraph.at(-1);
  if (!first || !above || above.column.turned !== line.column.turned) return false;
  const resized = Math.abs(above.size - line.size) > 0.06 * line.size;
  if (resized && (typography.isLarge(line) || typography.isLarge(above))) return false;

  const gap = above.column === line.column ? (line.y - above.y) / Math.max(line.size, above.size) : undefined;
  const ended = ENDS_SENTENCE.test(above.text);
  const short = hadRoom(above, line);
  const shift = (indentOf(line) - indentOf(above)) / line.size;
  if (MARKER.test(line.text)) {
    const sibling = MARKER.test(first.text) && indentOf(line) < indentOf(first) + line.size / 2;
    const isBullet = /^[^\p{L}\d(*–—-]/u.test(line.text);
    if (isBullet || sibling || ended || short || (Math.abs(shift) > 0.5 && !MARKER.test(first.text))) return false;
  }
  const isDisplayed = /\p{Ll}$/u.test(above.text) && /^["“]/.test(line.text) && STATES.test(first.text + above.text);
  const midSentence = !ended && (isDisplayed || (OPENS_LOWER_CASE.test(line.text) && !short));
  if (gap !== undefined && gap > typography.leading * (midSentence ? 2.2 : 1.18)) return false;
  if (midSentence) return true;
  if (resized && (gap === undefined || ended || short)) return false;

  const restyled = typography.standsOut(above) !== typography.standsOut(line);
  if (OPENS_CLAUSE.test(plainPunctuation(line.text)) && (ended || short || restyled)) return false;
  if (short) {
    const isRagged = above.right - above.x > (above.column.right - above.x) * 0.6;
    const runsOn = OPENS_LOWER_CASE.test(line.text) ? gap !== undefined || isRagged : isRagged && gap !== undefined;
    return !ended && runsOn && !(restyled && paragraph.length === 1 && typography.standsOut(above));
  }
  if (gap === undefined && restyled && ended) return false;
  // A first line may be indented or hang. A later line that moves begins something else.
  return !ended || Math.abs(shift) < 0.5 || (paragraph.length === 1 && gap !== undefined);
}

export function indentOf(line: PlacedLine): number {
  return line.x - line.column.left;
}

/** The next line's first word would have fitted, so the line was ended on purpose. */
function hadRoom(above: PlacedLine, next: PlacedLine): boolean {
  const word = next.text.split(" ", 1)[0] ?? "";
  return above.right + (word.length * 0.7 + 2) * next.size < above.column.right;
}
