import { folderOf, resolveInside } from "./paths";

// Finds includes without parsing, since a project's standards are gathered whenever it is loaded. Conditions and
// comments are not heeded, so it may find more than the reader will ask for.

const ASCIIDOC_INCLUDE = /(?:^|\|)include::([^[\s][^[\n]*)\[/gm;
const ASCIIDOC_ATTRIBUTE = /(?:^|\[):([\w-]+):[ \t]*([^\]\n]*)/gm;
const RST_INCLUDE = /^[ \t]*(?:\.\. +include::|:file:) +(\S.*)/gm;
const TOCTREE = /^([ \t]*)\.\. +toctree::.*((?:\n(?:\1[ \t].*)?)*)/gm;
const MAX_SPELLINGS = 32;

/** `main` is the document from which the reading began. */
export interface Including {
  file: string;
  main: string;
}

/** The paths that a target may mean, the likeliest first. Sphinx and older Asciidoctor go by the main document. */
export function placesOf(target: string, { file, main }: Including): string[] {
  const folders = target.startsWith("/") ? [folderOf(main)] : [folderOf(file), folderOf(main)];
  return [...new Set(folders.flatMap((folder) => resolveInside(folder, target) || []))];
}

/** The files that a line of a toctree may mean, less any title before it. */
export function toctreeTargets(entry: string): string[] {
  const name = /<([^<>]+)>$/.exec(entry)?.[1] ?? entry;
  if (name === "self" || name.includes("://") || /^(?:genindex|modindex|search)$/.test(name)) return [];
  return /\.(?:rst|md)$/.test(name) ? [name] : [`${name}.rst`, `${name}.md`];
}

export const isGlob = (target: string): boolean => /[*?]/.test(target);

/** One main document's includes. It remembers attributes, since one file may set what another's targets use. */
export class IncludeScanner {
  private readonly attributes = new Map([["docdir", new Set([""])]]);

  targetsIn(source: string, format: string): string[] {
    const text = source.replace(/\r*\n|\r/g, "\n");
    if (format === "rst") {
      const entries = [...text.matchAll(TOCTREE)].flatMap(([, , body = ""]) => body.split("\n"));
      return [
        ...[...text.matchAll(RST_INCLUDE)].map(([, target = ""]) => target.trim()),
        ...entries.flatMap((entry) => (/^\s*(?::|$)/.test(entry) ? [] : toctreeTargets(entry.trim()))),
      ];
    }
    for (const [, name = "", value = ""] of text.matchAll(ASCIIDOC_ATTRIBUTE)) {
      const values = this.attributes.get(name.toLowerCase()) ?? new Set();
      if (values.size < MAX_SPELLINGS) this.attributes.set(name.toLowerCase(), values.add(value.trim()));
    }
    return [...text.matchAll(ASCIIDOC_INCLUDE)].map(([, target = ""]) => target);
  }

  /** A target, with each value that its attributes have been given. */
  spellingsOf(target: string): string[] {
    const spellings = [target];
    for (const spelling of spellings) {
      const [reference, name = ""] = /\{([\w-]+)\}/.exec(spelling) ?? [];
      if (!reference || spellings.length > MAX_SPELLINGS) continue;
      for (const value of this.attributes.get(name.toLowerCase()) ?? [])
        spellings.push(spelling.replace(reference, () => value));
    }
    return spellings.filter((spelling) => !spelling.includes("{"));
  }
}
