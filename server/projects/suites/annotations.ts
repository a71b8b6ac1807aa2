import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { MEGABYTE } from "@/server/platform/read-file";

const MAX_SOURCE_BYTES = 2 * MEGABYTE;

/** A Duvet citation that stands on or in a test. */
export const annotationSchema = z.object({
  file: z.string(),
  line: z.number().int(),
  /** `url#section` */
  target: z.string(),
  quote: z.string(),
  /** The test's function or title, then what encloses it, innermost first. */
  scopes: z.array(z.string()),
});
export type Annotation = z.infer<typeof annotationSchema>;

const MARK = String.raw`^\s*(?:(?:\/\*|#)\s*)??(?:\/\/+|#|\*|--|;+|%)`;
const META = new RegExp(String.raw`${MARK}=\s*(.*?)\s*$`);
const QUOTE = new RegExp(String.raw`${MARK}#(?:\s(.*))?$`);
const TARGET = /^[^\s#=]+#\S+$/;
const ASIDE = /^\s*($|\/\/|\/?\*|#|--|@)/;
const TITLED = /\b(?:it|test|describe|suite|specify|context)(?:\.\w+)*\s*\(\s*(["'`])((?:\\.|(?!\1)[^\\])*)\1/;
const NAMED = /^\s*(?:[\w()]+\s+)*?(?:fn|def|func|void|fun|class|mod)\s+(\w+)|^TEST\w*\(\s*\w+,\s*(\w+)/;

function declaredBy(line: string): string | undefined {
  if (ASIDE.test(line) || line.length > 1000) return undefined;
  const named = NAMED.exec(line);
  return TITLED.exec(line)?.[2]?.replace(/\\(.)/g, "$1") ?? named?.[1] ?? named?.[2];
}

function indentOf(line: string): number {
  return line.search(/\S/);
}

/** The declaration that follows the comment, if one does, and those around it. Indentation tells what encloses what. */
function scopesAt(lines: string[], at: number): string[] {
  let next = at;
  while (next < lines.length && ASIDE.test(lines[next] ?? "")) next += 1;
  const following = lines[next] ?? "";
  let depth = indentOf(lines[at] ?? "");
  const scopes = [indentOf(following) >= depth - 1 ? declaredBy(following) : undefined];
  for (let above = at - 1; above >= 0 && depth > 0; above -= 1) {
    const line = lines[above] ?? "";
    // A line such as `) {` ends a declaration that began further up.
    if (ASIDE.test(line) || indentOf(line) >= depth || /^\s*[){]/.test(line)) continue;
    depth = indentOf(line);
    scopes.push(declaredBy(line));
  }
  return scopes.filter((scope) => scope !== undefined);
}

export function annotationsIn(source: string, file: string): Annotation[] {
  const lines = source.replace(/^\uFEFF/, "").split(/\r?\n/);
  const metaAt = (at: number): string | undefined => META.exec(lines[at] ?? "")?.[1];
  return lines.flatMap((_, start) => {
    const target = metaAt(start);
    if (!target || !TARGET.test(target)) return [];
    const quote: string[] = [];
    for (let at = start + 1; at < lines.length && !TARGET.test(metaAt(at) ?? ""); at += 1) {
      const [meta, quoted] = [metaAt(at), QUOTE.exec(lines[at] ?? "")];
      // These say that the words are not met here.
      if (/^type\s*=\s*(exception|todo)/i.test(meta ?? "")) return [];
      if (quoted) quote.push(quoted[1] ?? "");
      else if (meta === undefined) break;
    }
    const scopes = quote.length > 0 ? scopesAt(lines, start) : [];
    return scopes.length > 0 ? [{ file, line: start + 1, target, quote: quote.join(" "), scopes }] : [];
  });
}

export async function readAnnotations(root: string, files: readonly string[]): Promise<Annotation[]> {
  const found: Annotation[] = [];
  for (const file of files) {
    if ((await stat(join(root, file))).size > MAX_SOURCE_BYTES) continue;
    const source = await readFile(join(root, file), "utf8");
    if (/[/#*;%-]= ?[^\s#=]{1,300}#/.test(source)) found.push(...annotationsIn(source, file));
  }
  return found;
}
