import { stringify } from "safe-stable-stringify";
import type { Link } from "@/server/audit/chain";
import { lineSchema, linesOf } from "@/server/audit/proof/lines";
import type { Signature } from "@/server/audit/proof/signature";
import { verifyExport } from "@/server/audit/proof/verify";
import { InputError } from "@/server/platform/errors";
import { MEGABYTE } from "@/server/platform/read-file";

/** Its events are held until the last signature has been checked, and are then stored in one transaction. */
export const MAX_IMPORT_BYTES = 64 * MEGABYTE;

export interface VerifiedExport {
  runId: string;
  links: Link[];
  seal: Signature;
  end: Signature;
  /** How many events of reviewers it holds. */
  remarks: number;
}

async function* withinLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    if ((bytes += chunk.length) > MAX_IMPORT_BYTES)
      throw new InputError(`The export is over the limit of ${MAX_IMPORT_BYTES / MEGABYTE} MB for an import.`);
    yield chunk;
  }
}

/** Verifies an export as it arrives, and throws unless it is valid. */
export async function readExport(chunks: AsyncIterable<Uint8Array>, trustedKey?: string): Promise<VerifiedExport> {
  const texts: string[] = [];
  async function* keeping(): AsyncGenerator<Uint8Array> {
    for await (const text of linesOf(withinLimit(chunks))) {
      texts.push(text);
      yield Buffer.from(`${text}\n`);
    }
  }
  const { valid, problems, runId } = await verifyExport(keeping(), { trustedKey });
  const lines = valid ? texts.map((text) => lineSchema.parse(JSON.parse(text))) : [];
  const [seal, end] = lines.flatMap((line) =>
    line.type === "seal" || line.type === "end" ? { publicKey: line.publicKey, signature: line.signature } : [],
  );
  if (runId === null || !seal || !end)
    throw new InputError(["The export is not valid, and nothing was imported.", ...problems].join("\n"));
  const events = lines.filter((line) => line.type === "event");
  const links = events
    .filter(({ chainId }) => chainId === runId)
    .map(({ chainId, seq, kind, at, actor, previous, hash, data }) => {
      return { chainId, seq, kind, at, actor, previous, hash, data: stringify(data) ?? "" };
    });
  return { runId, links, seal, end, remarks: events.length - links.length };
}
