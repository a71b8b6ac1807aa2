import { rm } from "node:fs/promises";
import { execa } from "execa";

export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  // Go, Bazel and overlays leave read-only folders behind.
  await remove().catch(() => execa("chmod", ["-R", "u+rwX", folder]).then(remove));
}
