import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { execa } from "execa";

export async function removeFolder(...folders: string[]): Promise<void> {
  for (const folder of folders) {
    const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
    // Go, Bazel and overlays leave read-only folders behind.
    await remove().catch(() => execa("chmod", ["-R", "u+rwX", folder], { reject: false }).then(remove));
  }
}

/** A new folder for as long as `work` lasts. A relative `prefix` lies in the system's temporary folder. */
export async function withTempFolder<T>(prefix: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(resolve(tmpdir(), prefix));
  return work(folder).finally(() => removeFolder(folder));
}
