import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { MEGABYTE } from "@/server/platform/read-file";
import { signatureSchema } from "./signature";

// An export is JSON Lines: a header, the run's events, their seal, the diffs, the reviewers' events, and a signature on it all.

export const EXPORT_FORMAT = 2;
const MAX_LINE_CHARACTERS = 128 * MEGABYTE;

export const lineSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("onus-audit"), format: z.int(), runId: z.string() }),
  z.strictObject({
    type: z.literal("event"),
    chainId: z.string(),
    seq: z.int(),
    kind: z.string(),
    at: z.string(),
    actor: z.string(),
    data: z.record(z.string(), z.unknown()),
    previous: z.string(),
    hash: z.string(),
  }),
  signatureSchema.extend({ type: z.literal("seal") }),
  /**
   * Since format 2: the diff that events name by `digest` holds a secret, and the pieces that follow hash to
   * `blankedDigest` instead. Null leaves the diff out.
   */
  z.strictObject({ type: z.literal("blanked"), digest: z.string(), blankedDigest: z.string().nullable() }),
  /** A diff comes in consecutive pieces. */
  z.strictObject({ type: z.literal("diff"), digest: z.string(), base64: z.string() }),
  signatureSchema.extend({ type: z.literal("end") }),
]);
export type Line = z.infer<typeof lineSchema>;

/** The lines that are not blank, without their endings, so that a change of line endings changes nothing. */
export async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let pending = "";
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    const [first = "", ...rest] = decoder.decode(chunk, { stream: true }).split(/[\r\n]/);
    const lines = [pending + first, ...rest];
    pending = lines.pop() ?? "";
    if (pending.length > MAX_LINE_CHARACTERS)
      throw new InputError(`The export has a line over the limit of ${MAX_LINE_CHARACTERS / MEGABYTE} MB.`);
    yield* lines.map((line) => line.trim()).filter(Boolean);
  }
  if (pending.trim()) yield pending.trim();
}
