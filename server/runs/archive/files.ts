import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { remarkChainOf, type ChainEnd } from "@/server/audit/chain";
import type { EventOf } from "@/server/audit/events";
import { exportRun } from "@/server/audit/proof/export";
import { diffsNamedBy } from "@/server/audit/proof/replay";
import { verifyExport } from "@/server/audit/proof/verify";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { codeOf, InputError } from "@/server/platform/errors";
import { writeUserFile } from "@/server/platform/write-file";
import { zipped } from "@/server/platform/zip";

type Pieces = AsyncIterable<string | Uint8Array>;

/** A file that has been checked, and can be made again with the same bytes. */
interface Draft {
  extension: string;
  digest: string;
  mode?: number;
  pieces: () => Promise<Pieces> | Pieces;
}

export interface Packed {
  drafts: Draft[];
  /** As far as the export holds them. */
  trail: ChainEnd;
  remarks: number;
}

async function digestOfPieces(pieces: Pieces): Promise<string> {
  const hash = createHash("sha256");
  for await (const piece of pieces) hash.update(piece);
  return hash.digest("hex");
}

/** What an export leaves out or blanks: the patch that was given, drafts, a proposal's items, and diffs that hold secrets. */
async function privateDraft(digests: readonly string[]): Promise<Draft> {
  async function* contentOf(digest: string): AsyncGenerator<Uint8Array> {
    yield await loadArtifact(digest);
  }
  const pieces = (): Pieces => zipped(digests.toSorted().map((digest) => [digest, contentOf(digest)]));
  return { extension: "private.zip", digest: await digestOfPieces(pieces()), mode: 0o600, pieces };
}

/** All that the database holds of a run, as files that are not yet written. Throws unless its export verifies. */
export async function packRun(runId: string, artifacts: readonly string[]): Promise<Packed> {
  const [hash, exported] = [createHash("sha256"), new Set<string>()];
  async function* hashing(): AsyncGenerator<Uint8Array> {
    for await (const text of await exportRun(runId)) {
      hash.update(text);
      yield Buffer.from(text);
    }
  }
  const packed: Packed = { drafts: [], trail: { length: 0, head: "" }, remarks: 0 };
  const { valid, problems, blankedDiffs } = await verifyExport(hashing(), {
    onEntry({ chainId, seq, hash: head, event }) {
      if (chainId === remarkChainOf(runId)) packed.remarks = seq;
      else packed.trail = { length: seq, head };
      for (const digest of diffsNamedBy(event)) exported.add(digest);
    },
  });
  if (!valid) throw new InputError(problems.join(" "), "CONFLICT");
  packed.drafts.push({ extension: "jsonl", digest: hash.digest("hex"), pieces: () => exportRun(runId) });
  const rest = artifacts.filter((digest) => blankedDiffs > 0 || !exported.has(digest));
  if (rest.length > 0) packed.drafts.push(await privateDraft(rest));
  return packed;
}

/** A file's name is on the disk only once its folder is. */
async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

export async function makeFolder(folder: string): Promise<void> {
  try {
    const first = await mkdir(folder, { recursive: true, mode: 0o700 });
    for (let made = folder; first && made.startsWith(first); made = dirname(made)) await flushFolder(dirname(made));
  } catch (error) {
    throw new InputError(`The folder ${folder} cannot be made (${codeOf(error)}). Nothing was archived.`);
  }
}

/** Stops a write before its file is put in place. */
class HasChanged extends Error {}

async function* asChecked({ digest, pieces }: Draft): Pieces {
  const hash = createHash("sha256");
  for await (const piece of await pieces()) {
    hash.update(piece);
    yield piece;
  }
  if (hash.digest("hex") !== digest) throw new HasChanged();
}

/**
 * Writes the files to the disk, and reads them back. Null if the run has changed since it was packed. A name holds part
 * of the file's digest, so that a second try, or another installation, never replaces a file with other content.
 */
export async function writeFiles(
  folder: string,
  runId: string,
  drafts: readonly Draft[],
): Promise<EventOf<"run.archived">["files"] | null> {
  const files = [];
  for (const draft of drafts) {
    const { extension, digest, mode } = draft;
    const path = join(folder, `${encodeURIComponent(runId)}.${digest.slice(0, 12)}.${extension}`);
    try {
      await writeUserFile(path, asChecked(draft), { mode, flush: true });
    } catch (error) {
      if (error instanceof HasChanged) return null;
      throw error;
    }
    await flushFolder(folder);
    if ((await digestOfPieces(createReadStream(path))) !== digest)
      throw new InputError(`${path} does not read back as it was written, so run ${runId} stays.`, "CONFLICT");
    files.push({ path, digest });
  }
  return files;
}
