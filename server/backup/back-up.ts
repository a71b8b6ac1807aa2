import { existsSync } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { version } from "@/package.json";
import { encodeKey } from "@/server/audit/proof/signature";
import { signingKey } from "@/server/audit/proof/signing-key";
import { configuredTarget } from "@/server/platform/db/client";
import { signersIn, takeSnapshot } from "@/server/platform/db/copy/snapshot";
import { InputError } from "@/server/platform/errors";
import { homeFolder, signingKeyFile } from "@/server/platform/folders";
import { plural } from "@/server/platform/words";
import { BACKUP_FORMAT, DATABASE_ENTRY, KEY_ENTRY, packBackup } from "./archive";
import { withStaging } from "./staging";
import { gatherFiles } from "./stored-files";

export interface Backup {
  file: string;
  bytes: number;
  warnings: string[];
}

/** With PostgreSQL, a backup can be taken on a machine that has never held the key. Returns warnings. */
async function gatherKey(staging: string): Promise<string[]> {
  const key = existsSync(signingKeyFile()) ? signingKey() : null;
  if (key) await writeFile(join(staging, KEY_ENTRY), key.export({ type: "pkcs8", format: "pem" }), { mode: 0o600 });
  const others = (await signersIn(join(staging, DATABASE_ENTRY))).filter((each) => !key || each !== encodeKey(key));
  if (others.length === 0) return [];
  return [
    `The backup lacks ${plural(others.length, "key")} that sealed runs. It holds only what is at ${signingKeyFile()}.`,
  ];
}

/** Writes the database, the signing key and the stored files to one new file. The server may go on running. */
export async function backUp(given: string): Promise<Backup> {
  const [file, home] = [resolve(given), homeFolder()];
  if (existsSync(file)) throw new InputError(`${file} exists. Give the backup a new name.`, "CONFLICT");
  // Beside the backup, so that one can be taken when the data folder's disk is nearly full.
  return withStaging(dirname(file), async (staging) => {
    const manifest = { format: BACKUP_FORMAT, version, takenAt: new Date().toISOString(), home };
    await takeSnapshot(configuredTarget(), join(staging, DATABASE_ENTRY));
    const warnings = [...(await gatherKey(staging)), ...(await gatherFiles(home, staging))];
    await packBackup(staging, manifest, file);
    return { file, bytes: (await stat(file)).size, warnings };
  });
}
