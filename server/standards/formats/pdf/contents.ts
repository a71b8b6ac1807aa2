import type { Line } from "./lines";
import { ENDS_SENTENCE, STATES } from "./wording";

const TITLE = /^(?:(?:table of )?contents|(?:list|table) of (?:figures|tables))$/i;
const DOT_LEADER = /(?:[.·…_] ?){4} ?[\divxl]{1,5}$/;
const MIN_ENTRIES = 3;

export function withoutContents<Placed extends Line>(lines: Placed[]): Placed[] {
  const lastPrinted = new Map(lines.map((line, index) => [line.text, index]));
  const hasLeader = (line: Line | undefined): boolean => DOT_LEADER.test(line?.text.slice(-20) ?? "");
  const isEntry = (index: number): boolean => {
    const line = lines[index];
    if (!line) return false;
    const recurs = (lastPrinted.get(line.text) ?? 0) > index && !ENDS_SENTENCE.test(line.text);
    return hasLeader(line) || (!STATES.test(line.text) && (endsInPageNumber(line) || recurs));
  };

  let inContents = false;
  return lines.filter((line, index) => {
    if (TITLE.test(line.text) && (isEntry(index + 1) || isEntry(index + 2))) inContents = true;
    else if (inContents) {
      const wraps = !STATES.test(line.text) && !ENDS_SENTENCE.test(line.text) && isEntry(index + 1);
      inContents = isEntry(index) || (wraps && line.size <= (lines[index + 1]?.size ?? 0) * 1.1);
    } else if (hasLeader(line) && !hasLeader(lines[index - 1])) {
      // After a colon, dotted lines are the values that a statement promises.
      const next = lines.slice(index, index + MIN_ENTRIES);
      inContents = next.filter(hasLeader).length === MIN_ENTRIES && !lines[index - 1]?.text.endsWith(":");
    }
    return !inContents;
  });
}

function endsInPageNumber({ runs }: Line): boolean {
  const [title, number] = runs.slice(-2);
  return !!title && !!number && /^[\divxl]{1,5}$/.test(number.text) && number.x - title.right > 2 * number.size;
}
