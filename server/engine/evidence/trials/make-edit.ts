import { posix } from "node:path";
import { structuredPatch } from "diff";
import { escapeRegExp } from "@/server/platform/escape-regexp";
import { MEGABYTE } from "@/server/platform/read-file";
import { countSyntaxErrors, overlapsInlineTest } from "./hollow/hollow";
import type { CounterexampleResult, Edit } from "./results";
import type { Setting } from "./setting";
import { isRegular } from "./tree-files";
import type { Alterations } from "./trial-copies";

const MAX_FILE_MEGABYTES = 16;
const CONTEXT_LINES = 3;
const LONGEST_SHOWN_LINE = 400;

type Place = NonNullable<CounterexampleResult["place"]>;
export type Refusal = Pick<CounterexampleResult, "outcome" | "ending" | "place">;

export interface MadeEdit {
  alterations: Alterations;
  /** Of the file before the edit. */
  blob: string;
  place: Place;
}

/** One character for each byte, so that a file keeps its encoding. */
const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
const asText = (bytes: string): string =>
  Buffer.from(bytes, "latin1")
    .toString()
    .replace(/^\uFEFF/, "");

/** Where `find` starts and ends, whichever line endings either has. Overlapping places count, and two are enough. */
function placesOf(find: string, content: string): [start: number, end: number][] {
  const pattern = new RegExp(escapeRegExp(find).replace(/\r?\n/g, "(?:\r\n|(?<!\r)\n)"), "g");
  const found: [number, number][] = [];
  for (let match; found.length < 2 && (match = pattern.exec(content)); pattern.lastIndex = match.index + 1)
    found.push([match.index, match.index + match[0].length]);
  return found;
}

function placeOf(file: string, before: string, after: string): Place | null {
  const [old, now] = [before, after].map((text) => asText(text).replaceAll("\r\n", "\n"));
  const { hunks } = structuredPatch(file, file, old ?? "", now ?? "", "", "", { context: CONTEXT_LINES });
  const [first, last] = [hunks[0], hunks.at(-1)];
  if (!first || !last) return null;
  const isChanged = (line: string): boolean => /^[-+]/.test(line);
  const line = first.oldStart + first.lines.findIndex(isChanged);
  const kept = last.lines.slice(0, last.lines.findLastIndex(isChanged) + 1).filter((each) => /^[- ]/.test(each));
  const body = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.map((each) => each.slice(0, LONGEST_SHOWN_LINE).toWellFormed()),
  ]);
  const diff = [`--- a/${file}`, `+++ b/${file}`, ...body, ""].join("\n");
  return { line, endLine: Math.max(line, last.oldStart + kept.length - 1), diff };
}

/** The source with a counterexample's edit, or why that is not worth running. */
export async function makeEdit(edit: Edit, { snapshot, files, isTestCode }: Setting): Promise<MadeEdit | Refusal> {
  const path = posix.normalize(edit.file);
  const file = files.find((each) => each.path === path && isRegular(each));
  const stale = (cause: string): Refusal => ({ outcome: "STALE", ending: `is stale: ${cause}`, place: null });
  if (!file) return stale("the source has no such file");
  if (file.size > MAX_FILE_MEGABYTES * MEGABYTE)
    return { outcome: "BROKEN", ending: `is in a file over the limit of ${MAX_FILE_MEGABYTES} MB`, place: null };

  const original = (await snapshot.store.blobs([file.blob])).get(file.blob) ?? Buffer.alloc(0);
  const content = original.toString("latin1");
  const [found, rival] = placesOf(asBytes(edit.find), content);
  if (!found || rival) return stale(`its "find" ${rival ? "occurs more than once" : "does not occur"} in that file`);
  const [start, end] = found;
  const newline = /\r?\n/.exec(content.slice(start))?.[0] ?? "\n";
  const edited = content.slice(0, start) + asBytes(edit.replace).replace(/\r?\n/g, newline) + content.slice(end);

  const place = placeOf(path, content, edited);
  const broken = (ending: string): Refusal => ({ outcome: "BROKEN", ending, place });
  if (!place) return broken("changes nothing");
  if (isTestCode(path) || (await overlapsInlineTest(path, original, start, end)))
    return broken("edits a test or its set-up, and may edit only the source");
  const altered = Buffer.from(edited, "latin1");
  if ((await countSyntaxErrors(path, altered)) > (await countSyntaxErrors(path, original)))
    return broken("does not build: it has a syntax error");
  return { alterations: new Map([[path, altered]]), blob: file.blob, place };
}
