import type { Stats } from "node:fs";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { digestOf } from "@/server/platform/digest";
import { homeFolder } from "@/server/platform/folders";
import type { FileVersion } from "@/server/platform/git/file-change";
import { MEGABYTE } from "@/server/platform/read-file";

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

/** Rows of a path, its stamp, its mode and its hash; and the fingerprint, if the rows were the whole source. */
const storedSchema = z.object({ rows: z.array(z.string()), tree: z.string().nullable() });
type Stored = z.infer<typeof storedSchema>;

/** No program can set the change time, and every write moves it. */
function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`;
}

function isSettled({ ctimeMs, mtimeMs }: Stats, listedAt: number): boolean {
  return Math.max(ctimeMs, mtimeMs) < listedAt - SETTLING_MS;
}

/** The same only while the file is not written to. Null where it was written too lately to tell. */
export function settledStampOf(facts: Stats, listedAt: number): string | null {
  return isSettled(facts, listedAt) ? stampOf(facts) : null;
}

async function removeOldFiles(folder: string): Promise<void> {
  for (const path of (await readdir(folder)).map((name) => join(folder, name)))
    if (Date.now() - (await stat(path)).mtimeMs > KEPT_MS) await rm(path);
}

/** What is not kept is worked out again, so a failure is ignored. */
export async function saveKnown(file: string, known: unknown): Promise<void> {
  await mkdir(dirname(file), { recursive: true })
    .then(() => writeFileAtomic(file, JSON.stringify(known), { fsync: false }))
    .then(() => removeOldFiles(dirname(file)))
    .catch(() => undefined);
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
    const { rows, tree } = await readFile(file, "utf8")
      .then((text) => storedSchema.parse(JSON.parse(text)))
      .catch((): Stored => ({ rows: [], tree: null }));
    const versions = new Map<string, FileVersion>();
    for (const row of rows) {
      const [path = "", stamp, mode = "", blob = ""] = row.split("\0");
      const facts = listing.files.get(path);
      if (facts && stampOf(facts) === stamp) versions.set(path, { mode, blob });
    }
    const isAsItWas = versions.size === rows.length && versions.size === listing.files.size;
    return new KnownHashes(file, listing, versions, isAsItWas ? tree : null);
  }

  /** `hashed` gives the version of every listed file, and `tree` is made of those. */
  async learn(hashed: () => Promise<ReadonlyMap<string, FileVersion>>, tree: string | null = null): Promise<void> {
    if (this.tree !== null) return;
    const { files, listedAt } = this.listing;
    const settled = [...files].filter(([, facts]) => isSettled(facts, listedAt));
    if (settled.length < files.size && settled.every(([path]) => this.versions.has(path))) return;
    const versions = await hashed();
    const rows = settled.flatMap(([path, facts]) => {
      const version = versions.get(path);
      return version ? [path, stampOf(facts), version.mode, version.blob].join("\0") : [];
    });
    await saveKnown(this.file, { rows, tree: rows.length === files.size ? tree : null } satisfies Stored);
  }
}
