import { spawn } from "node:child_process";
import { mkdir, readdir, rename } from "node:fs/promises";
import { basename, join } from "node:path";
import { execa } from "execa";

/** `rm` is several times quicker than Node's own. Go, Bazel and overlays leave read-only folders behind. */
const REMOVE = ["-c", 'rm -rf -- "$@" || { chmod -R u+rwX "$@"; rm -rf -- "$@"; }', "sh"];

export async function removeFolder(...folders: string[]): Promise<void> {
  await execa("sh", [...REMOVE, ...folders]);
}

/** Moves a folder to `trash`, which a process that may outlive this one empties, earlier leftovers included. */
export async function discardFolder(folder: string, trash: string): Promise<void> {
  await mkdir(trash, { recursive: true });
  await rename(folder, join(trash, basename(folder))).catch(() => removeFolder(folder));
  const contents = (await readdir(trash)).map((name) => join(trash, name));
  // What it fails to remove, the next one finds.
  spawn("sh", [...REMOVE, ...contents], { detached: true, stdio: "ignore" })
    .on("error", () => undefined)
    .unref();
}
