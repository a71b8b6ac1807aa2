import { z } from "zod";
import { blankedNote } from "@/server/audit/blanked-note";
import { attestRun } from "@/server/audit/proof/attest";
import { exportRun } from "@/server/audit/proof/export";
import { encodeKey, keyIdOf } from "@/server/audit/proof/signature";
import { publicKeyPem, signingKey } from "@/server/audit/proof/signing-key";
import { writeUserFile } from "@/server/platform/write-file";
import { print } from "./output";

const commonOptions = z.object({ json: z.boolean().optional() });
const fileOptions = commonOptions.extend({ out: z.string() });

export async function exportCommand(runId: string, given: unknown): Promise<void> {
  const options = fileOptions.parse(given);
  let blankedDiffs = 0;
  await writeUserFile(options.out, await exportRun(runId, () => blankedDiffs++));
  print(options, { runId, file: options.out, blankedDiffs }, () =>
    [`Wrote the trail of run ${runId} to ${options.out}.`, blankedNote(blankedDiffs) ?? []].flat().join("\n"),
  );
}

export async function attestCommand(runId: string, given: unknown): Promise<void> {
  const options = fileOptions.parse(given);
  await writeUserFile(options.out, [`${JSON.stringify(await attestRun(runId))}\n`]);
  print(options, { runId, file: options.out }, () => `Wrote the statement on run ${runId} to ${options.out}.`);
}

export function keyCommand(given: unknown): void {
  const publicKey = publicKeyPem();
  print(commonOptions.parse(given), { keyId: keyIdOf(encodeKey(signingKey())), publicKey }, () => publicKey.trimEnd());
}
