import { zipSync } from "fflate";
import picomatch from "picomatch/posix.js";
import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { decodeStandard } from "../formats/markup/decode";
import { findFormat } from "../formats/registry";
import { checkStandardSize } from "../limits";
import { chaptersAmong } from "./chapters";
import { Listing, type FileTree } from "./file-tree";
import { IncludeScanner, isGlob, placesOf, type Including } from "./includes";
import { folderOf, inNaturalOrder, isIncludable, nameOf, stemOf } from "./paths";

/** Stored in each bundle, so that no later release chooses or orders its documents otherwise. */
export const CONTENTS_FILE = ".onus-standard.json";
export const contentsSchema = z.object({
  /** Those that no other includes, in the order of reading. */
  documents: z.array(z.string()),
  passedOver: z.array(z.string()),
});
export type Contents = z.infer<typeof contentsSchema>;

/** What the user named, by paths in the tree. */
export interface Named {
  files: string[];
  folders: string[];
}

export interface Bundle extends Contents {
  files: Map<string, Uint8Array>;
  /** Every path that an include may mean, whether or not a file is there. */
  sought: string[];
}

/** A standard as it is stored: one file as it is, or several as a zip archive. */
export interface StandardSource {
  fileName: string;
  bytes: Uint8Array;
}

class Gathering {
  readonly files = new Map<string, Uint8Array>();
  readonly sought = new Set<string>();
  readonly listing: Listing;
  private size = 0;

  constructor(
    private readonly tree: FileTree,
    private readonly bounds: string[],
  ) {
    this.listing = new Listing(tree);
  }

  private async take(path: string): Promise<Uint8Array> {
    const bytes = this.files.get(path) ?? (await this.tree.read(path));
    if (!this.files.has(path)) checkStandardSize((this.size += bytes.length), "The standard");
    this.files.set(path, bytes);
    return bytes;
  }

  private async find(target: string, from: Including): Promise<string[]> {
    for (const place of placesOf(target, from)) {
      if (!this.bounds.some((folder) => folder === "" || place.startsWith(`${folder}/`))) continue;
      if (!isIncludable(place)) continue;
      this.sought.add(place);
      if (isGlob(place)) {
        const [folder, matches] = [folderOf(place.replace(/[*?].*/, "")), picomatch(place)];
        if ((await this.listing.kindOf(folder)) !== "folder") return [];
        return [...(await this.listing.under(folder))].flatMap(([path, kind]) =>
          kind === "file" && matches(path) ? path : [],
        );
      }
      if ((await this.listing.kindOf(place)) === "file") return [place];
    }
    return [];
  }

  /** Takes a document, and returns all that it includes, however indirectly. */
  async follow(main: string): Promise<Set<string>> {
    const [format, scanner, reached] = [findFormat(main), new IncludeScanner(), new Set<string>()];
    const visit = async (file: string): Promise<void> => {
      const bytes = await this.take(file);
      if (!format?.hasIncludes) return;
      for (const target of scanner.targetsIn(decodeStandard(bytes, file), format.name))
        for (const spelling of scanner.spellingsOf(target))
          for (const path of await this.find(spelling, { file, main })) {
            if (path === main || reached.has(path)) continue;
            reached.add(path);
            this.sought.add(path);
            await visit(path);
          }
    };
    await visit(main);
    return reached;
  }
}

/** Includes may reach whatever lies in a named folder, or in the folder of a named file. */
export async function gather(tree: FileTree, named: Named): Promise<Bundle> {
  const gathering = new Gathering(tree, [...named.folders, ...named.files.map(folderOf)]);
  const found = await Promise.all(
    named.folders.map(async (folder) => chaptersAmong(await gathering.listing.under(folder), folder)),
  );
  const chapters = inNaturalOrder([...named.files, ...found.flatMap(({ paths }) => paths)]);
  if (chapters.length === 0) throw new InputError("The standard's folder holds no document in a supported format.");

  // A later document that includes an earlier one takes its place.
  const [documents, included] = [new Set<string>(), new Set<string>()];
  for (const chapter of chapters) {
    if (included.has(chapter)) continue;
    for (const path of await gathering.follow(chapter)) {
      included.add(path);
      documents.delete(path);
    }
    documents.add(chapter);
  }
  const { files, sought } = gathering;
  const passedOver = inNaturalOrder(found.flatMap(({ others }) => others).filter((path) => !files.has(path)));
  return { documents: [...documents], passedOver, files, sought: [...sought] };
}

/** The same files give the same bytes, on any machine and at any time. */
export function sourceOf({ documents, passedOver, files }: Bundle, folderName?: string): StandardSource {
  const [first = ""] = documents;
  const only = files.size === 1 && folderName === undefined && files.get(first);
  if (only) return { fileName: nameOf(first), bytes: only };
  const contents = new TextEncoder().encode(JSON.stringify({ documents, passedOver }));
  const members = inNaturalOrder(files.keys()).map((path) => [path, files.get(path) ?? new Uint8Array()] as const);
  // A zip archive holds local time, so this date is written alike in every time zone.
  const bytes = zipSync(Object.fromEntries([[CONTENTS_FILE, contents], ...members]), {
    level: 0,
    mtime: new Date(2000, 0, 1, 12),
  });
  return { fileName: `${folderName ?? stemOf(first)}.zip`, bytes };
}
