import { existsSync } from "node:fs";
import { appendFile, mkdir, rm, stat, truncate } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { InputError, messageOf } from "@/server/platform/errors";
import { git } from "@/server/platform/git/git";
import { commitPath } from "./commit";
import { inside, readText } from "./files";
import { commitsInPrimary } from "./settings";
import type { Surface } from "./surface";

/** Whole lines for the end of a file, which need not exist. */
export interface Addition {
  path: string;
  text: string;
}

async function commit(root: string, { worktree }: Surface, files: string[], subject: string): Promise<void> {
  const folder = join(root, worktree ?? "");
  if (!(worktree ? existsSync(join(folder, ".git")) : commitsInPrimary(root))) return;
  const own = files.filter((file) => file.startsWith(`${folder}${sep}`));
  await commitPath(folder, own, subject).catch(async (error: unknown) => {
    await git(folder, ["reset", "--quiet", "--", ...own]).catch(() => undefined);
    // The primary checkout keeps what is not committed. A row that only a coordination worktree held would be lost with it.
    if (!worktree) return;
    throw new InputError(
      `Nothing was moved, because the row could not be committed in ${worktree}. ${messageOf(error)}`,
      "CONFLICT",
    );
  });
}

/** Makes all of the additions, in order, or none. */
export async function store(root: string, surface: Surface, additions: Addition[], subject: string): Promise<void> {
  const touched: { file: string; size: number | null }[] = [];
  try {
    for (const { path, text } of additions) {
      const [file, before] = [inside(root, path), readText(root, path, "MISSION_FILE_UNREADABLE")];
      await mkdir(dirname(file), { recursive: true });
      // Noted first, since a full disk may take half a row.
      touched.push({ file, size: before === null ? null : (await stat(file)).size });
      await appendFile(file, (!before || before.endsWith("\n") ? "" : "\n") + text, { flush: true });
    }
    const files = touched.map(({ file }) => file);
    await commit(root, surface, files, subject);
  } catch (error) {
    await Promise.allSettled(touched.map(({ file, size }) => (size === null ? rm(file) : truncate(file, size))));
    throw error;
  }
}
