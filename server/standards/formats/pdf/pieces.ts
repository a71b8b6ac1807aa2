import { stretchesOf } from "@/server/platform/collections";
import type { Cell, Extent, Run } from "./lines";
import { MARKER, OPENS_LOWER_CASE } from "./wording";

/** In ems: wider than the space after a full stop in justified text. */
const CELL_GAP = 1.2;
const HANGING = /^(?:\d+(?:\.\d+)+\.?|[A-Z](?:\.\d+)+\.?|(?:note|example)(?: \d+)?:?)$/i;

/** A clause's number or "NOTE", and its text beside it. No table begins so. */
export function hangs(cells: Pick<Cell, "text">[]): boolean {
  return cells.length === 2 && HANGING.test(cells[0]?.text ?? "");
}

/** Cuts at wide gaps, and at narrow ones where a known column begins. A list marker stays with its text. */
export function piecesOf(runs: Run[], columns: Pick<Extent, "x">[]): Run[][] {
  const gaps = runs.map((run, index) => (run.x - (runs[index - 1]?.right ?? run.x)) / run.size);
  const stretched = isStretched(runs, gaps);
  return stretchesOf(runs, (run, group, index) => {
    const gap = gaps[index] ?? 0;
    const atColumn = gap > 0.15 && columns.some(({ x }) => Math.abs(x - run.x) < 0.3);
    const afterMarker = group.length === 1 && gap < 4 && isMarker(group[0]?.text ?? "");
    return !atColumn && !(gap > CELL_GAP && !stretched && !afterMarker);
  });
}

/** Justification widens every space of a line alike. */
function isStretched(runs: Run[], gaps: number[]): boolean {
  const spaces = gaps.filter((gap) => gap > 0.15);
  const [first = 0] = spaces;
  return (
    spaces.length > 1 &&
    first < 4 &&
    spaces.every((gap) => Math.abs(gap - first) < 0.03) &&
    runs.some((run) => OPENS_LOWER_CASE.test(run.text))
  );
}

export function isMarker(text: string): boolean {
  return MARKER.exec(`${text.trim()} x`)?.[0].trim() === text.trim();
}
