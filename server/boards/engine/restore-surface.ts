import { existsSync } from "node:fs";
import { appendFile, copyFile, mkdir, mkdtemp, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { git } from "@/server/platform/git/git";
import { refsOfBranch } from "./checkout";
import { commitPath } from "./commit";
import { committedLog } from "./committed-log";
import { inside, readText } from "./files";
import type { Mission } from "./mission";
import { primarySurface, type Surface } from "./surface";

// Each function returns what it did. None discards a file, or passes off the primary log as the real one unasked.

export interface RepairOptions {
  /** Where git holds no log of the surface, start it again from the primary checkout's, which may be stale. */
  fromPrimary?: boolean;
}

/** A deleted branch's last commit lingers until git collects it. It is trusted only where no other could be it. */
async function lostTip(root: string, log: string): Promise<string | null> {
  const found = await git(root, ["fsck", "--connectivity-only", "--no-reflogs", "--no-progress"]);
  const tips: string[] = [];
  for (const [, commit = ""] of found.matchAll(/^dangling commit (\w+)$/gm)) {
    const isStash = /^(WIP on|On) /.test(await git(root, ["log", "-1", "--format=%s", commit]));
    if (!isStash && (await git(root, ["rev-list", "-1", commit, "--not", "HEAD", "--", `:(literal)${log}`])))
      tips.push(commit);
  }
  return tips.length === 1 ? (tips[0] ?? null) : null;
}

/** Null when nothing is left of the branch. */
export async function checkOutSurface(
  root: string,
  { worktree: place, branch, logFile }: Surface,
  { fromPrimary }: RepairOptions = {},
): Promise<string[] | null> {
  if (!place || !branch || existsSync(join(root, place, ".git"))) return [];
  const worktree = inside(root, place);
  const done: string[] = [];
  const [ref] = refsOfBranch(root, branch) ?? [];
  if (ref !== `refs/heads/${branch}`) {
    const start = ref ?? (await lostTip(root, relative(place, logFile))) ?? (fromPrimary ? "HEAD" : null);
    if (!start) return null;
    await git(root, ["update-ref", `refs/heads/${branch}`, start, ""]);
    done.push(`Restored the branch ${branch} from ${start}.`);
  }
  if (existsSync(worktree)) {
    const kept = join(await mkdtemp(join(root, ".worktrees", ".set-aside-")), basename(worktree));
    await rename(worktree, kept);
    done.push(`Moved a folder that was no worktree to ${relative(root, kept)}.`);
  }
  // A worktree whose folder was deleted is still registered, and perhaps locked. Each of those takes a --force.
  const registered = (await git(root, ["worktree", "list", "--porcelain"]))
    .split("\n")
    .includes(`worktree ${worktree}`);
  await git(root, ["worktree", "add", ...(registered ? ["--force", "--force"] : []), "--", worktree, branch]);
  return [...done, `Checked out ${branch} at ${place}.`];
}

/** On a coordination branch, which is the record. In the primary checkout, committing is left to the user. */
async function commitRestored(root: string, { worktree }: Surface, path: string): Promise<void> {
  if (worktree && (await git(join(root, worktree), ["status", "--porcelain", "--", `:(literal)${path}`])))
    await commitPath(join(root, worktree), path, "Restore the status log");
}

/** Rows written since the log was lost stay, after the restored ones. */
export async function restoreLog(root: string, surface: Surface): Promise<string[]> {
  const committed = committedLog(root, surface);
  if (!committed) return [];
  const file = inside(root, surface.logFile);
  const since = readText(root, file, "STATUS_LOG_UNREADABLE") ?? "";
  const kept = since.split("\n").filter((line) => !committed.text.includes(line.trim()));
  await writeFile(file, [committed.text.replace(/\n$/, ""), ...kept, ""].join("\n"), { flush: true });
  await commitRestored(root, surface, file);
  return [`Restored ${surface.logFile} from ${committed.commit}.`];
}

async function restoreFolder(mission: Mission, surface: Surface, { fromPrimary }: RepairOptions): Promise<string[]> {
  const { root } = mission;
  const target = inside(root, surface.logFile);
  const folder = dirname(target);
  if (!surface.worktree || existsSync(folder)) return [];
  const committed = committedLog(root, surface);
  if (committed) {
    await git(join(root, surface.worktree), ["checkout", committed.commit, "--", `:(literal)${folder}`]);
  } else if (fromPrimary) {
    const source = inside(root, primarySurface(mission).logFile);
    await mkdir(folder, { recursive: true });
    await (existsSync(source) ? copyFile(source, target) : appendFile(target, ""));
  } else return [];
  await commitRestored(root, surface, folder);
  return [committed ? `Restored the mission's folder from ${committed.commit}.` : "Copied the primary checkout's log."];
}

export async function restoreSurface(mission: Mission, surface: Surface, options: RepairOptions): Promise<string[]> {
  const done = await checkOutSurface(mission.root, surface, options);
  return done ? [...done, ...(await restoreFolder(mission, surface, options))] : [];
}
