import { execa } from "execa";

/** `rm` is several times quicker than Node's own. Go, Bazel and overlays leave read-only folders behind. */
const REMOVE = ["-c", 'rm -rf -- "$@" || { chmod -R u+rwX "$@"; rm -rf -- "$@"; }', "sh"];

export async function removeFolder(...folders: string[]): Promise<void> {
  await execa("sh", [...REMOVE, ...folders]);
}
