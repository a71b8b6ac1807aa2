import { createReadStream } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { create, extract, type ReadEntry } from "tar";
import { z } from "zod";
import { isDiskFull } from "@/server/platform/disk-full";
import { InputError, messageOf } from "@/server/platform/errors";
import { writeUserFile } from "@/server/platform/write-file";

// A backup is a .tar.gz of the manifest, these two, and the stored files under their names in the data folder.
export const DATABASE_ENTRY = "onus.db";
export const KEY_ENTRY = "signing-key.pem";
const MANIFEST_ENTRY = "backup.json";

export const BACKUP_FORMAT = 1;

const manifestSchema = z.object({
  format: z.int(),
  version: z.string(),
  takenAt: z.string(),
  /** The data folder that it was taken from. */
  home: z.string(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export async function packBackup(folder: string, manifest: Manifest, file: string): Promise<void> {
  await writeFile(join(folder, MANIFEST_ENTRY), JSON.stringify(manifest));
  const entries = (await readdir(folder)).filter((name) => !name.startsWith(`${DATABASE_ENTRY}-`));
  const packed = create({ cwd: folder, gzip: { level: 3 }, portable: true, strict: true }, entries);
  // It holds the signing key.
  await writeUserFile(file, Readable.from(packed, { objectMode: false }), { mode: 0o600, flush: true });
}

export async function unpackBackup(file: string, folder: string): Promise<Manifest> {
  const refuse = (cause: string): InputError =>
    new InputError(`${file} is damaged or is not a backup of Onus (${cause}). Nothing was restored.`);
  let manifest: Manifest;
  try {
    // Read to the end first, where gzip keeps its checksum.
    await pipeline(createReadStream(file), createGunzip(), new Writable({ write: (_bytes, _kind, done) => done() }));
    const filter = (_: string, entry: unknown): boolean => /^(File|Directory)$/.test((entry as ReadEntry).type);
    await extract({ file, cwd: folder, strict: true, preserveOwner: false, maxDecompressionRatio: Infinity, filter });
    const entries = await readdir(folder);
    const missing = [MANIFEST_ENTRY, DATABASE_ENTRY].find((name) => !entries.includes(name));
    if (missing) throw new Error(`it has no ${missing}`);
    manifest = manifestSchema.parse(JSON.parse(await readFile(join(folder, MANIFEST_ENTRY), "utf8")));
  } catch (error) {
    if (isDiskFull(error)) throw error;
    throw refuse(error instanceof z.ZodError ? `its ${MANIFEST_ENTRY} is not one that Onus wrote` : messageOf(error));
  }
  if (manifest.format > BACKUP_FORMAT)
    throw new InputError(`${file} was written by a newer Onus (${manifest.version}). Upgrade Onus.`);
  return manifest;
}
