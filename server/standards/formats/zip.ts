import { InputError, orElse } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import { treeOf } from "@/server/standards/bundle/file-tree";
import { CONTENTS_FILE, contentsSchema, gather, type Contents } from "@/server/standards/bundle/gather";
import { IncludedFiles } from "@/server/standards/bundle/included-files";
import { joinChapters, type Chapter } from "@/server/standards/bundle/join-chapters";
import { isOpening, stemOf } from "@/server/standards/bundle/paths";
import { Edition } from "@/server/standards/edition";
import { unzip } from "./archive";
import type { ReaderOptions, Reading } from "./blocks";
import { checkContent, encodingWarnings } from "./content";
import { READERS } from "./readers";
import { formatOf } from "./registry";

/** An archive that Onus did not make is read as the folder that it holds. */
async function contentsOf(members: Map<string, Uint8Array>, fileName: string): Promise<Contents> {
  const stored = members.get(CONTENTS_FILE);
  if (!stored) {
    const tree = treeOf(members.keys(), (path) => Promise.resolve(members.get(path) ?? new Uint8Array()));
    const bundle = await gather(tree, { files: [], folders: [""] });
    for (const path of members.keys()) if (!bundle.files.has(path)) members.delete(path);
    return bundle;
  }
  members.delete(CONTENTS_FILE);
  const contents = orElse(() => contentsSchema.parse(JSON.parse(new TextDecoder().decode(stored))), null);
  if (contents?.documents.every((path) => members.has(path))) return contents;
  throw new InputError(`${fileName} is damaged: its ${CONTENTS_FILE} does not list its files.`);
}

/** A standard of several files. */
export async function read(bytes: Uint8Array, fileName: string, options: ReaderOptions): Promise<Reading> {
  const members: Map<string, Uint8Array> = await unzip(bytes, fileName, /[^/]$/);
  const { documents, passedOver } = await contentsOf(members, fileName);
  if (!options.isStored) for (const [path, content] of members) checkContent(content, path);
  const included = new IncludedFiles(members);
  const parts: Chapter[] = [];
  for (const [at, path] of documents.entries()) {
    if (included.opened.has(path)) continue;
    const format = formatOf(path);
    if (format.name === "zip") throw new InputError(`${path} is an archive among a standard's files. Unpack it.`);
    // Of its own, since an edition keeps what one file's reader has loaded.
    const edition = new Edition(options.edition.number);
    const onProgress = (fraction: number): void => options.onProgress?.((at + fraction) / documents.length);
    const reader = await READERS[format.name]();
    const reading = await reader.read(included.open(path, 0), path, { ...options, edition, included, onProgress });
    options.edition.isSuperseded ||= edition.isSuperseded;
    parts.push({ format: format.name, ...reading, path });
  }

  const unread = [...members.keys()].filter((path) => !included.opened.has(path));
  const hasIncludes = included.opened.size > parts.length && parts.length > 1;
  const warnings = [
    ...parts.flatMap((part) => part.warnings ?? []),
    ...included.warnings,
    ...[...included.opened].flatMap((path) => encodingWarnings(members.get(path) ?? new Uint8Array(), path)),
    unread.length > 0 && `Not read, since a condition or a comment holds their includes: ${listSome(unread)}.`,
    passedOver.length > 0 && `Passed over as links, built files or the like: ${listSome(passedOver)}.`,
    hasIncludes &&
      `No other file includes these, so each was read as a chapter: ${listSome(parts.map(({ path }) => path))}. If one of them is the whole standard, add that file alone.`,
  ].filter((warning) => typeof warning === "string");
  const [first] = parts;
  if (first && parts.length === 1) return { ...first, warnings };
  const joined = joinChapters(parts);
  const opening = first && isOpening(first.path) ? first : undefined;
  return {
    format: [...new Set(parts.map(({ format }) => format))].join(", "),
    title: opening ? opening.title : stemOf(fileName),
    blocks: joined.blocks,
    warnings: [...warnings, ...joined.warnings],
  };
}
