import { createHash } from "node:crypto";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { database } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { MEGABYTE } from "@/server/platform/read-file";
import { entryOf, hashOf, remarkChainOf } from "../chain";
import { missingRun } from "../missing-run";
import { streamLinks } from "../trail";
import { blankDiff } from "./blank-diff";
import { importOf } from "./import-of";
import { EXPORT_FORMAT, type Line } from "./lines";
import { diffsNamedBy } from "./replay";
import { encodeKey, exportMessage, isSigned, signMessage, type Signature } from "./signature";
import { signingKey } from "./signing-key";

async function sealOf(runId: string): Promise<Signature> {
  const db = await database();
  const seal = await db.seal.findUnique({ where: { chainId: runId } });
  if (seal) return { publicKey: seal.publicKey, signature: seal.signature };
  if (await db.run.findUnique({ where: { id: runId }, select: { id: true } }))
    throw new InputError(`Run ${runId} has not ended, so its trail is not sealed yet.`, "CONFLICT");
  throw await missingRun(runId);
}

/** A damaged trail is exported as it stands, so that `verify` can name the fault. */
async function* eventLines(chainId: string, diffs: Set<string>): AsyncGenerator<Line> {
  for await (const link of streamLinks(chainId)) {
    const { seq, kind, at, actor, previous, hash } = link;
    if ((kind === "source.fixed" || kind === "base.taken") && hash === hashOf(link))
      for (const digest of diffsNamedBy(entryOf(link).event)) diffs.add(digest);
    const data = JSON.parse(link.data) as Record<string, unknown>;
    yield { type: "event", chainId, seq, kind, at, actor, data, previous, hash };
  }
}

/** Only the key that sealed the run can vouch for other bytes than its events name. Under another, the diff is left out. */
async function* diffLines(digest: string, seal: Signature, onBlanked?: () => void): AsyncGenerator<Line> {
  const stored = await loadArtifact(digest);
  const blanked = blankDiff(stored);
  if (blanked) {
    const canVouch = encodeKey(signingKey()) === seal.publicKey;
    onBlanked?.();
    yield { type: "blanked", digest, blankedDigest: canVouch ? sha256(blanked) : null };
    if (!canVouch) return;
  }
  const diff = blanked ?? stored;
  for (let at = 0; at === 0 || at < diff.length; at += MEGABYTE)
    yield { type: "diff", digest, base64: diff.subarray(at, at + MEGABYTE).toString("base64") };
}

async function* contentOf(runId: string, seal: Signature, onBlanked?: () => void): AsyncGenerator<Line> {
  const diffs = new Set<string>();
  yield { type: "onus-audit", format: EXPORT_FORMAT, runId };
  yield* eventLines(runId, diffs);
  yield { type: "seal", ...seal };
  for (const digest of diffs) yield* diffLines(digest, seal, onBlanked);
  yield* eventLines(remarkChainOf(runId), diffs);
}

/** Writes lines, and after them a signature on them all: `original` if that holds, or else this installation's. */
export async function* signedText(
  lines: AsyncIterable<Line> | Iterable<Line>,
  original?: Signature,
): AsyncGenerator<string> {
  const digest = createHash("sha256");
  for await (const line of lines) {
    const text = `${JSON.stringify(line)}\n`;
    digest.update(text);
    yield text;
  }
  const message = exportMessage(digest.digest("hex"));
  const signature = original && isSigned(message, original) ? original : signMessage(message, signingKey());
  const end: Line = { type: "end", ...signature };
  yield `${JSON.stringify(end)}\n`;
}

/** One self-contained file, a line at a time. A run that cannot be exported is refused before the first. */
export async function exportRun(runId: string, onBlanked?: () => void): Promise<AsyncGenerator<string>> {
  return signedText(contentOf(runId, await sealOf(runId), onBlanked), (await importOf(runId))?.end);
}
