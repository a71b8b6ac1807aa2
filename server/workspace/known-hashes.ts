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

/** `rows` holds a path, a mode and a hash for each file, and `stamps` its stamp, as doubles. `tree` is of all the rows. */
const storedSchema = z.object({ rows: z.string(), stamps: z.string(), tree: z.string().nullable() });
type Stored = z.infer<typeof storedSchema>;

/** No program can set the change time, and every write moves it. */
const STAMP = ["ino", "size", "mode", "mtimeMs", "ctimeMs"] as const;

interface StillTrue {
  versions: Map<string, FileVersion>;
  tree: string | null;
}

function stillTrue({ rows, stamps, tree }: Stored, { files }: Listing): StillTrue {
  const fields = rows.split("\0");
  const count = fields.length / 3;
  const numbers = new Float64Array(new Uint8Array(Buffer.from(stamps, "base64")).buffer);
  const versions = new Map<string, FileVersion>();
  for (let row = 0; row < count; row += 1) {
    const path = fields[row * 3] ?? "";
    const facts = files.get(path);
    if (facts && STAMP.every((name, at) => facts[name] === numbers[row * STAMP.length + at]))
      versions.set(path, { mode: fields[row * 3 + 1] ?? "", blob: fields[row * 3 + 2] ?? "" });
  }
  return { versions, tree: versions.size === count && count === files.size ? tree : null };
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
    /** The source's fingerprint, if no file at all has been written to, added or removed. */
    readonly tree: string | null,
  ) {}

  /** Null for a small source. */
  static async load(root: string, objectFormat: string, listing: Listing): Promise<KnownHashes | null> {
    if ([...listing.files.values()].reduce((sum, { size }) => sum + size, 0) < LEAST_SOURCE_BYTES) return null;
    const file = join(homeFolder(), "hashes", digestOf([root, objectFormat]));
    const { versions, tree } = await readFile(file, "utf8")
      .then((text) => stillTrue(storedSchema.parse(JSON.parse(text)), listing))
      .catch((): StillTrue => ({ versions: new Map(), tree: null }));
    return new KnownHashes(file, listing, versions, tree);
  }

  /** `hashed` gives the version of every listed file, and `tree` is made of those. */
  async learn(hashed: () => Promise<ReadonlyMap<string, FileVersion>>, tree: string | null = null): Promise<void> {
    const { files, listedAt } = this.listing;
    if (this.tree !== null) return;
    const settled = [...files].filter(([, facts]) => Math.max(facts.ctimeMs, facts.mtimeMs) < listedAt - SETTLING_MS);
    if (settled.length < files.size && settled.every(([path]) => this.versions.has(path))) return;
    const versions = await hashed();
    const kept = settled.flatMap(([path, facts]) => {
      const version = versions.get(path);
      return version ? [{ row: [path, version.mode, version.blob], stamp: STAMP.map((name) => facts[name]) }] : [];
    });
    const stamps = Buffer.from(new Float64Array(kept.flatMap(({ stamp }) => stamp)).buffer).toString("base64");
    const rows = kept.flatMap(({ row }) => row).join("\0");
    // What is not kept is hashed again.
    await this.save({ rows, stamps, tree: kept.length === files.size ? tree : null }).catch(() => undefined);
  }

  private async save(stored: Stored): Promise<void> {
    await mkdir(dirname(this.file), { recursive: true });
    await writeFileAtomic(this.file, JSON.stringify(stored), { fsync: false });
    await removeOldFiles(dirname(this.file));
  }
}
