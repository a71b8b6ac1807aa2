import { createPrivateKey } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { signingKey } from "@/server/audit/proof/signing-key";
import { configuredTarget } from "@/server/platform/db/client";
import { copyDatabase } from "@/server/platform/db/copy/copy";
import { relocateProjects } from "@/server/platform/db/copy/snapshot";
import { InputError } from "@/server/platform/errors";
import { homeFolder, signingKeyFile } from "@/server/platform/folders";
import { assertUserFile } from "@/server/platform/read-file";
import { DATABASE_ENTRY, KEY_ENTRY, unpackBackup } from "./archive";
import { checkEveryTrail, type Arrival } from "./check-trails";
import { withStaging } from "./staging";
import { placeFiles, relocateWorktrees } from "./stored-files";

export interface Restoration extends Arrival {
  takenAt: string;
  warnings: string[];
}

const REMEDIES = {
  sqlite: "Stop Onus and move its data folder aside, or set ONUS_HOME to a new one.",
  postgres: "Point DATABASE_URL at a new database.",
};

async function placeKey(staged: string): Promise<void> {
  if (!existsSync(staged)) return;
  const [pem, path] = [await readFile(staged), signingKeyFile()];
  if (!existsSync(path)) return writeFile(path, pem, { flag: "wx", mode: 0o600, flush: true });
  if (signingKey().equals(createPrivateKey(pem))) return;
  throw new InputError(`${path} is another key than the backup's. Nothing was restored; move it aside.`, "CONFLICT");
}

/** Restores a backup of either database into either, which must be empty. Nothing that exists is overwritten. */
export async function restore(file: string): Promise<Restoration> {
  await assertUserFile(file, "The backup", Infinity);
  const [home, to] = [homeFolder(), configuredTarget()];
  return withStaging(home, async (staging) => {
    const { takenAt, home: formerHome } = await unpackBackup(file, staging);
    const snapshot = join(staging, DATABASE_ENTRY);
    await relocateProjects(snapshot, formerHome, home);
    await relocateWorktrees(staging, formerHome, home);
    const warnings: string[] = [];
    const beforeCommit = async (): Promise<void> => {
      await placeKey(join(staging, KEY_ENTRY));
      warnings.push(...(await placeFiles(staging, home)));
    };
    await copyDatabase({ from: { kind: "sqlite", file: snapshot }, to, remedy: REMEDIES[to.kind], beforeCommit });
    return { ...(await checkEveryTrail()), takenAt, warnings };
  });
}
