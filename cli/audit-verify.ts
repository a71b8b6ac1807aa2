import { createReadStream } from "node:fs";
import { z } from "zod";
import { blankedNote } from "@/server/audit/blanked-note";
import { parsePublicKey } from "@/server/audit/proof/signature";
import { verifyExport, type Verification } from "@/server/audit/proof/verify";
import { decodeText } from "@/server/platform/decode";
import { assertUserFile, MEGABYTE, readUserFile } from "@/server/platform/read-file";
import { plural } from "@/server/platform/words";
import { inform, print } from "./output";

const optionsSchema = z.object({ json: z.boolean().optional(), key: z.string().optional() });

function describe(result: Verification): string {
  const { valid, verdict, regressions, problems, runId, events, signer, fingerprint, blankedDiffs } = result;
  const found = verdict ?? (result.gate && `the gate's result ${result.gate}`);
  const recomputed = found ? `The recorded evidence gives ${found}, on the tree ${fingerprint}.` : null;
  const lines = valid
    ? [
        `VALID: run ${runId}, ${plural(events, "event")}.`,
        recomputed ?? "The run reached no verdict.",
        regressions > 0 && `It has ${plural(regressions, "regression")}.`,
        `Signed by ${signer?.trusted ? "the trusted key " : ""}${signer?.keyId}.`,
        blankedNote(blankedDiffs),
      ]
    : ["NOT VALID.", ...problems, recomputed];
  return lines.filter(Boolean).join("\n");
}

export async function auditVerifyCommand(file: string, given: unknown): Promise<void> {
  const { json, key } = optionsSchema.parse(given);
  const trustedKey =
    key === undefined ? undefined : parsePublicKey(decodeText(await readUserFile(key, "The key", MEGABYTE), key), key);
  await assertUserFile(file, "The export", Infinity);
  const result = await verifyExport(createReadStream(file), { trustedKey });
  const warnings = trustedKey
    ? []
    : ["No key to trust was given (--key), so this does not show who made the trail: anyone can sign one."];
  for (const warning of warnings) inform(`warning: ${warning}`);
  print({ json }, { ...result, warnings }, () => describe(result));
  process.exitCode = result.valid ? 0 : 1;
}
