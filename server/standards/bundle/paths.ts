// Paths within a standard of several files. They use "/", and the standard's own folder is "".

/** What a document may include as text. Anything else is code or data, which holds no provisions. */
const INCLUDABLE = /\.(?:adoc|asciidoc|asc|ad|rst|rest|txt|text|md|markdown|[ct]sv|inc|in)(?:-\w+)?$/i;
const OPENING = /^(?:_?index|readme)\.\w+$/;

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const stemOf = (path: string): string => path.replace(/^.*[\\/]|\.[^.\\/]*$/g, "");
export const inFolder = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
export const isIncludable = (path: string): boolean => INCLUDABLE.test(path) || !nameOf(path).includes(".");
export const isOpening = (path: string): boolean => OPENING.test(nameOf(path).toLowerCase());

/** Null for an address, a hidden file, and whatever lies outside the standard. */
export function resolveInside(folder: string, target: string): string | null {
  if (/^[a-z][a-z\d+.-]*:/i.test(target)) return null;
  const parts = folder.split("/").filter(Boolean);
  for (const part of target.split(/[\\/]/)) {
    if (part === "" || part === ".") continue;
    if (part === ".." ? parts.pop() === undefined : part.startsWith(".")) return null;
    if (part !== "..") parts.push(part);
  }
  return parts.join("/");
}

/** 2 comes before 10, and a folder's index or README before the rest. No locale has a say. */
export function inNaturalOrder(paths: Iterable<string>): string[] {
  const keyOf = (path: string): string =>
    (isOpening(path) ? inFolder(folderOf(path), "") : path.replace(/\.[^./]*$/, ""))
      .normalize()
      .toLowerCase()
      .replace(/\d+/g, (digits) => digits.padStart(20, "0"))
      .replaceAll("/", "\x01");
  return [...new Set(paths)]
    .map((path) => ({ path, key: `${keyOf(path)}\0${path}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ path }) => path);
}
