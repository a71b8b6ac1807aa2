import type { Stats } from "node:fs";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { digestOf } from "@/server/base/digest";
import { homeFolder } from "@/server/base/folders";
import { MEGABYTE } from "@/server/base/read-file";
import type { FileVersion } from "./file-change";

/** Less is hashed sooner than it is looked up. */
export const LEAST_SOURCE_BYTES = 2 * MEGABYTE;
/** Longer than the tick of the coarsest file system, within which a second edit would leave the times as they were. */
export const SETTLING_MS = 3000;
const KEPT_MS = 30 * 24 * 3600 * 1000;

/** The files of a source as they were at `listedAt` or later, before any was read. */
export interface Listing {
  files: ReadonlyMap<string, Stats>;
  listedAt: number;
}

/** Rows of a path, its stamp, its mode and its hash. */
const storedSchema = z.array(z.string());

/** No program can set the change time, and every write moves it. */
function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`;
}

async function removeOldFiles(folder: string): Promise<void> {
  for (const path of (await readdir(folder)).map((name) => join(folder, name)))
    if (Date.now() - (await stat(path)).mtimeMs > KEPT_MS) await rm(path);
}

/** The hashes of a project's files, kept between runs so that only what was written to is read again. */
export class KnownHashes {
  private constructor(
    private readonly file: string,
    private readonly listing: Listing,
    /** Of the files that have not been written to since. */
    readonly versions: ReadonlyMap<string, FileVersion>,
  ) {}

  /** Null for a small source. */
  static async load(root: string, objectFormat: string, listing: Listing): Promise<KnownHashes | null> {
    if ([...listing.files.values()].reduce((sum, { size }) => sum + size, 0) < LEAST_SOURCE_BYTES) return null;
    const file = join(homeFolder(), "hashes", digestOf([root, objectFormat]));
    const rows = await readFile(file, "utf8")
      .then((text) => storedSchema.parse(JSON.parse(text)))
      .catch(() => []);
    const versions = new Map<string, FileVersion>();
    for (const row of rows) {
      const [path = "", stamp, mode = "", blob = ""] = row.split("\0");
      const facts = listing.files.get(path);
      if (facts && stampOf(facts) === stamp) versions.set(path, { mode, blob });
    }
    return new KnownHashes(file, listing, versions);
  }

  /** `hashed` gives the version of every listed file. */
  async learn(hashed: () => Promise<ReadonlyMap<string, FileVersion>>): Promise<void> {
    const { files, listedAt } = this.listing;
    const settled = [...files].filter(([, facts]) => Math.max(facts.ctimeMs, facts.mtimeMs) < listedAt - SETTLING_MS);
    if (settled.every(([path]) => this.versions.has(path))) return;
    const versions = await hashed();
    const rows = settled.flatMap(([path, facts]) => {
      const version = versions.get(path);
      return version ? [path, stampOf(facts), version.mode, version.blob].join("\0") : [];
    });
    // What is not kept is hashed again.
    await this.save(rows).catch(() => undefined);
  }

  private async save(rows: readonly string[]): Promise<void> {
    await mkdir(dirname(this.file), { recursive: true });
    await writeFileAtomic(this.file, JSON.stringify(rows), { fsync: false });
    await removeOldFiles(dirname(this.file));
  }
}
