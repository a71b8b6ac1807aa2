import { existsSync } from "node:fs";
import { appendFile, copyFile, mkdir, mkdtemp, readFile, rename, truncate } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { orElse } from "@/server/platform/errors";
import { git, GitError } from "@/server/platform/git/git";
import { primaryCheckout, refsOfBranch, type Checkout } from "./checkout";
import { commitPath } from "./commit";
import { shellWord } from "./envelope";
import { attempt, BoardFault, type Fault } from "./fault";
import { inside } from "./files";
import { lockFile, withStatusLock } from "./lock";
import { parseLog } from "./log";
import { missionSlugs, requireMission, type Mission } from "./mission";
import { takeReading } from "./reading";
import { primarySurface, type Surface } from "./surface";

export interface Repair {
  slug: string;
  outcome: "healthy" | "repaired" | "needs_attention";
  /** What was done, or what a person has to do. */
  message: string;
  /** The fault that remains. */
  fault: Fault | null;
}

export interface RepairOptions {
  /** Where git holds no log of the surface, start it again from the primary checkout's, which may be stale. */
  fromPrimary?: boolean;
}

async function lastCommitWith(worktree: string, log: string): Promise<string | null> {
  if (await git(worktree, ["ls-tree", "HEAD", "--", `:(literal)${log}`])) return "HEAD";
  const removal = await git(worktree, ["rev-list", "-1", "HEAD", "--", `:(literal)${log}`]);
  return removal ? `${removal}^` : null;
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

/** Returns what it did. It never discards a file, and never passes off the primary log as the real one unasked. */
async function restoreSurface(mission: Mission, surface: Surface, { fromPrimary }: RepairOptions): Promise<string[]> {
  const { root } = mission;
  if (!surface.worktree || !surface.branch) return [];
  const { branch } = surface;
  const worktree = inside(root, surface.worktree);
  const log = relative(surface.worktree, surface.logFile);
  const done: string[] = [];

  if (!existsSync(join(worktree, ".git"))) {
    const [ref] = refsOfBranch(root, branch) ?? [];
    if (ref !== `refs/heads/${branch}`) {
      const start = ref ?? (await lostTip(root, log)) ?? (fromPrimary ? "HEAD" : null);
      if (!start) return [];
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
    done.push(`Checked out ${branch} at ${surface.worktree}.`);
  }
  if (existsSync(dirname(join(worktree, log)))) return done;

  const folder = `:(literal)${dirname(log)}`;
  const last = await lastCommitWith(worktree, log);
  if (last) {
    await git(worktree, ["checkout", last, "--", folder]);
    done.push(`Restored the mission's folder from ${last}.`);
  } else if (fromPrimary) {
    const [source, target] = [inside(root, primarySurface(mission).logFile), inside(root, surface.logFile)];
    await mkdir(dirname(target), { recursive: true });
    await (existsSync(source) ? copyFile(source, target) : appendFile(target, ""));
    done.push("Copied the primary checkout's log.");
  } else return done;
  if (await git(worktree, ["status", "--porcelain", "--", folder]))
    await commitPath(worktree, dirname(log), "Restore the status log");
  return done;
}

/** Only a last line that a writer left unfinished is set aside. Any other bad line may be a real move. */
async function dropTornLine({ root, gitFolder }: Checkout, slug: string, { logFile }: Surface): Promise<string[]> {
  const file = inside(root, logFile);
  const bytes = await readFile(file).catch(() => Buffer.alloc(0));
  const end = bytes.lastIndexOf("\n") + 1;
  const tail = bytes.subarray(end).toString();
  const whole = attempt(() => parseLog(new TextDecoder().decode(bytes.subarray(0, end)), logFile));
  const isTorn = tail.startsWith("{") && !orElse((): unknown => JSON.parse(tail), null);
  if (whole instanceof BoardFault || !isTorn) return [];
  const kept = `${lockFile(gitFolder, slug)}.torn`;
  await appendFile(kept, `${tail}\n`);
  await truncate(file, end);
  return [`Moved the unfinished last line of ${logFile} to ${kept}.`];
}

function advice(slug: string, { code, message }: Fault): string {
  if (!code.startsWith("COORDINATION_")) return `${message} Correct that by hand.`;
  const restart = `onus board repair --mission ${shellWord(slug)} --from-primary`;
  return `${message} Fetch the branch from a clone that has it, or start again from the primary checkout's log, which may be stale: \`${restart}\`.`;
}

async function repairMission(checkout: Checkout, slug: string, options: RepairOptions): Promise<Repair> {
  const { root } = checkout;
  if (!takeReading(root, slug, null).fault)
    return { slug, outcome: "healthy", message: "Nothing to repair.", fault: null };
  const done = await withStatusLock(checkout, slug, async () => {
    const { mission, surface, fault } = takeReading(root, slug, null);
    if (!mission || !surface) return [];
    if (surface.state !== "materialized") return restoreSurface(mission, surface, options);
    return fault?.code === "STATUS_LOG_UNREADABLE" ? dropTornLine(checkout, slug, surface) : [];
  }).catch((error: unknown) => {
    if (error instanceof GitError || error instanceof BoardFault) return [error.message];
    throw error;
  });
  const { fault } = takeReading(root, slug, null);
  const message = [...done, ...(fault ? [advice(slug, fault)] : [])].join(" ");
  return { slug, outcome: fault ? "needs_attention" : "repaired", message, fault };
}

/** Brings back the status surface of one mission, or of every mission. */
export async function repairBoard(folder: string, slug?: string, options: RepairOptions = {}): Promise<Repair[]> {
  const checkout = primaryCheckout(folder);
  if (slug !== undefined) requireMission(checkout.root, slug);
  const repairs: Repair[] = [];
  for (const each of slug === undefined ? missionSlugs(checkout.root) : [slug])
    repairs.push(await repairMission(checkout, each, options));
  return repairs;
}
