import { posix } from "node:path";
import type { SgNode } from "@ast-grep/napi";
import { fieldText, isKind } from "../predicates/languages/nodes";
import type { SourceText } from "./language";

/** Undoes `fullName`. The place is empty where the runner gave none. */
export function placeAndName(fullName: string): [place: string, name: string] {
  const at = fullName.indexOf(" > ");
  return at < 0 ? ["", fullName] : [fullName.slice(0, at), fullName.slice(at + 3)];
}

/** `size` of `size[1]` and `size(int)[1]`. */
export function withoutParameters(name: string): string {
  return name.replace(/[[(].*$/s, "");
}

/** Of a path, a dotted name or a nested class alike. */
export function segmentsOf(place: string): string[] {
  return place.split(/[./\\:$]+/).filter(Boolean);
}

/** A runner may start above or below the project's root, so either path may be the longer. */
export function endAlike(one: readonly string[], other: readonly string[]): boolean {
  return one.slice(-other.length).join("/") === other.slice(-one.length).join("/");
}

export function namesAround(node: SgNode, kinds: readonly string[]): string[] {
  const around = node.ancestors().filter((each) => isKind(each, ...kinds));
  return around.map((each) => fieldText(each, "name")).reverse();
}

/** Finds the nearest manifest above a file: its folder, and the name that it gives. */
export function packagesOf(
  files: readonly SourceText[],
  manifest: string,
  name: RegExp,
): (file: string) => { folder: string; name: string } | undefined {
  const manifests = files.filter(({ path }) => posix.basename(path) === manifest);
  const names = new Map(manifests.map(({ path, text }) => [posix.dirname(path), name.exec(text)?.[1]]));
  return (file) => {
    for (let folder = posix.dirname(file); ; folder = posix.dirname(folder)) {
      const found = names.get(folder);
      if (found) return { folder, name: found };
      if (folder === posix.dirname(folder)) return undefined;
    }
  };
}
