import { createReadStream } from "node:fs";
import { z } from "zod";
import { blankedNote } from "@/server/audit/blanked-note";
import { parsePublicKey } from "@/server/audit/proof/signature";
import { verifyExport, type Verification } from "@/server/audit/proof/verify";
import { isStatement } from "@/server/audit/reports/statement/open";
import type { StatementVerification } from "@/server/audit/reports/statement/verify";
import { briefOf, statementLines } from "@/server/audit/reports/statement/words";
import { decodeText } from "@/server/platform/decode";
import { assertUserFile, MEGABYTE, readUserFile } from "@/server/platform/read-file";
import { plural } from "@/server/platform/words";
import { inform, print } from "./output";

const optionsSchema = z.object({ json: z.boolean().optional(), key: z.string().optional() });

function signedBy(signer: Verification["signer"]): string {
  return `Signed by ${signer?.trusted ? "the trusted key " : ""}${signer?.keyId}.`;
}

function describe(result: Verification): string {
  const { valid, verdict, regressions, problems, runId, events, signer, fingerprint, blankedDiffs } = result;
  const found = verdict ?? (result.gate && `the gate's result ${result.gate}`);
  const recomputed = found ? `The recorded evidence gives ${found}, on the tree ${fingerprint}.` : null;
  const lines = valid
    ? [
        `VALID: run ${runId}, ${plural(events, "event")}.`,
        recomputed ?? "The run reached no verdict.",
        regressions > 0 && `It has ${plural(regressions, "regression")}.`,
        signedBy(signer),
        blankedNote(blankedDiffs),
      ]
    : ["NOT VALID.", ...problems, recomputed];
  return lines.filter(Boolean).join("\n");
}

function describeStatement({ statement, problems, signer }: StatementVerification): string {
  if (!statement) return ["NOT VALID.", ...problems].join("\n");
  return [
    `VALID: the conformance statement of ${statement.project}, made on ${statement.at.slice(0, 10)}. Each row says what its trail found.`,
    ...statementLines(statement),
    signedBy(signer),
    ...statement.runs.flatMap(({ id, keyId }) =>
      keyId === signer?.keyId ? [] : `Run ${id} was sealed by ${keyId}, for which the statement's signer vouches.`,
    ),
  ].join("\n");
}

async function check(file: string, trustedKey?: string): Promise<{ result: { valid: boolean }; words: string }> {
  if (await isStatement(file)) {
    // Loaded only here, since it brings the matrix with it.
    const { verifyStatement } = await import("@/server/audit/reports/statement/verify");
    const checked = await verifyStatement(file, trustedKey);
    const result = { ...checked, statement: checked.statement && briefOf(checked.statement) };
    return { result, words: describeStatement(checked) };
  }
  await assertUserFile(file, "The export", Infinity);
  const result = await verifyExport(createReadStream(file), { trustedKey });
  return { result, words: describe(result) };
}

export async function auditVerifyCommand(file: string, given: unknown): Promise<void> {
  const { json, key } = optionsSchema.parse(given);
  const trustedKey =
    key === undefined ? undefined : parsePublicKey(decodeText(await readUserFile(key, "The key", MEGABYTE), key), key);
  const { result, words } = await check(file, trustedKey);
  const warnings = trustedKey
    ? []
    : ["No key to trust was given (--key), so this does not show who made the trail: anyone can sign one."];
  for (const warning of warnings) inform(`warning: ${warning}`);
  print({ json }, { ...result, warnings }, () => words);
  process.exitCode = result.valid ? 0 : 1;
}
