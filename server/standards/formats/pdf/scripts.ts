import { type Script, marked, spellScripts } from "@/server/standards/scripts";
import { type Line, type Page, type Run, lineOf } from "./lines";

// As shares of the size of the text that a script stands on.
const MAX_SIZE = 0.88;
const MAX_GAP = 0.2;
const MIN_RISE = 0.15;
const MIN_DROP = 0.07;
const MAX_SHIFT = 0.65;

/** The pages with each superscript and subscript spelt out. The same list if there is none. */
export function withScripts(pages: Page[]): Page[] {
  const spelt = pages.map((page) => {
    const lines = rejoined(page.lines).map(spellLine);
    return lines.every((line, at) => line === page.lines[at]) ? page : { ...page, lines };
  });
  return spelt.every((page, at) => page === pages[at]) ? pages : spelt;
}

/** Smaller type that touches the text before it, off its baseline. */
function scriptOf(run: Run, base: Run, right: number): Script | undefined {
  const rise = (base.y - run.y) / base.size;
  const isAttached = Math.abs(run.x - right) < MAX_GAP * base.size && Math.abs(rise) < MAX_SHIFT;
  if (!isAttached || run.size > MAX_SIZE * base.size) return undefined;
  return rise > MIN_RISE ? "^" : -rise > MIN_DROP ? "_" : undefined;
}

/** A superscript that is small and high has been taken for a line of its own. */
function rejoined(lines: Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const above = joined.at(-1);
    const isRaised =
      above &&
      line.y - above.y < MAX_SHIFT * line.size &&
      line.runs.some((base) => above.runs[0] && scriptOf(above.runs[0], base, base.right));
    if (isRaised) joined[joined.length - 1] = lineOf([...above.runs, ...line.runs], line.page);
    else joined.push(line);
  }
  return joined;
}

function spellLine(line: Line): Line {
  if (line.runs.every(({ size }) => size === line.size)) return line;
  const runs: Run[] = [];
  for (const run of line.runs) {
    const base = runs.at(-1);
    const script = base && scriptOf(run, base, base.right);
    if (script) runs[runs.length - 1] = { ...base, text: base.text + marked(run.text, script), right: run.right };
    else runs.push(run);
  }
  if (runs.length === line.runs.length) return line;
  const spelt = lineOf(
    runs.map((run) => ({ ...run, text: spellScripts(run.text) })),
    line.page,
  );
  return spelt.text === line.text ? line : spelt;
}
