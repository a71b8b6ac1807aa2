import { findFormat, isBundle } from "../formats/registry";
import type { EntryKind } from "./file-tree";
import { inNaturalOrder, nameOf } from "./paths";

/** In capitals, these speak of a repository. A chapter may well be called security.md. */
const HOUSEKEEPING =
  /^(?:CHANGELOG|CHANGES|CODE[-_]OF[-_]CONDUCT|CONTRIBUTING|CONTRIBUTORS|EMERITUS|GOVERNANCE|LICEN[CS]E|MAINTAINERS|NOTICE|RELEASES|RELEASING|SECURITY|TODO|CMakeLists)\.|^~\$/;
const BUILT = /(?:^|\/)(?:build|dist|target)\//;

/** The chapters among a folder's files, and whatever else someone could take for one. */
export function chaptersAmong(entries: Map<string, EntryKind>, folder: string): { paths: string[]; others: string[] } {
  const all = inNaturalOrder(entries.keys());
  const links = all.filter((path) => entries.get(path) === "link" && (findFormat(path) ?? !nameOf(path).includes(".")));
  const documents = all.filter((path) => entries.get(path) === "file" && findFormat(path) && !isBundle(path));
  const own = documents.filter((path) => !HOUSEKEEPING.test(nameOf(path)) && !BUILT.test(path.slice(folder.length)));
  // Beside its source, a PDF or a web page is the same text again.
  const sources = own.filter((path) => findFormat(path)?.isSource);
  return { paths: sources.length > 0 ? sources : own, others: [...links, ...documents] };
}
