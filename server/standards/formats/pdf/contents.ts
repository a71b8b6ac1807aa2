import type { Edition } from "@/server/standards/edition";
import type { Line } from "./lines";
import { ENDS_SENTENCE, STATES } from "./wording";

const TITLE = /^(?:(?:table of )?contents|(?:list|table) of (?:figures|tables))$/i;
const DOT_LEADER = /(?:[.·…_] ?){4} ?([^\s.·…_]{1,7})$/;
const PAGE = /^[\divxl]{1,5}$/;
/** Also counted within a chapter or an annex: "2-1", "B-3". */
const ANY_PAGE = /^(?:[\divxl]{1,5}|[IVXL]{1,5}|(?:\d{1,2}|[A-Z]{1,2})[-–‑]\d{1,3})$/;
const MIN_ENTRIES = 3;
/** Contents that list requirements have long entries, which read like statements and leave no room for dots. */
const MAX_ENTRY_LINES = 10;

export function withoutContents<Placed extends Line>(lines: Placed[], edition: Edition): Placed[] {
  const [now, before] = [withoutEntries(lines, ANY_PAGE, MAX_ENTRY_LINES), withoutEntries(lines, PAGE, 0)];
  return edition.since(3, now.length === before.length ? before : now, before);
}

function withoutEntries<Placed extends Line>(lines: Placed[], page: RegExp, lookAhead: number): Placed[] {
  const lastPrinted = new Map(lines.map((line, index) => [line.text, index]));
  const hasLeader = (line: Line | undefined): boolean =>
    page.test(DOT_LEADER.exec(line?.text.slice(-20) ?? "")?.[1] ?? "");
  const isEntry = (index: number): boolean => {
    const line = lines[index];
    if (!line) return false;
    const recurs = (lastPrinted.get(line.text) ?? 0) > index && !ENDS_SENTENCE.test(line.text);
    return hasLeader(line) || (!STATES.test(line.text) && (endsInPageNumber(line, page) || recurs));
  };

  let inContents = false;
  let isTitled = false;
  return lines.filter((line, index) => {
    if (TITLE.test(line.text) && (isEntry(index + 1) || isEntry(index + 2))) inContents = isTitled = true;
    else if (inContents) {
      const wraps = !STATES.test(line.text) && !ENDS_SENTENCE.test(line.text) && isEntry(index + 1);
      const ahead = isTitled ? lines.slice(index, index + lookAhead) : [];
      const resumed = ahead.findIndex(hasLeader);
      const isBetween =
        resumed > 0 && !ahead.slice(0, resumed).some(({ text }) => /[.:]$/.test(text) && STATES.test(text));
      inContents = isBetween || isEntry(index) || (wraps && line.size <= (lines[index + 1]?.size ?? 0) * 1.1);
    } else if (hasLeader(line) && !hasLeader(lines[index - 1])) {
      // After a colon, dotted lines are the values that a statement promises.
      isTitled = false;
      const next = lines.slice(index, index + MIN_ENTRIES);
      inContents = next.filter(hasLeader).length === MIN_ENTRIES && !lines[index - 1]?.text.endsWith(":");
    }
    return !inContents;
  });
}

function endsInPageNumber({ runs }: Line, page: RegExp): boolean {
  const [title, number] = runs.slice(-2);
  return !!title && !!number && page.test(number.text) && number.x - title.right > 2 * number.size;
}
