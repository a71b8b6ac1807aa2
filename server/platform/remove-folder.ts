import { rm } from "node:fs/promises";
import { execa } from "execa";

export async function removeFolder(...folders: string[]): Promise<void> {
  for (const folder of folders) {
    const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
    // Go, Bazel and overlays leave read-only folders behind.
    await remove().catch(() => execa("chmod", ["-R", "u+rwX", folder], { reject: false }).then(remove));
  }
}
