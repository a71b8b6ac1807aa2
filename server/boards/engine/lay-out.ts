import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@/server/platform/errors";
import { git } from "@/server/platform/git/git";
import { commitPath } from "./commit";
import { inside, isFolder } from "./files";
import { layoutFiles, type BoardLayout, type LayoutFiles, type PackageLayout } from "./layout-files";
import { MISSIONS_FOLDER } from "./mission";
import { RUNTIME_FOLDER } from "./snapshot";

export type { BoardLayout, PackageLayout };

/** Marks a repository as one that may be rewritten, and records its worktrees. */
const MARK = ".git/onus-layout";

function checked(layout: BoardLayout): LayoutFiles {
  if (!/^\w[\w-]*(\.[\w-]+)*$/.test(layout.slug))
    throw new InputError(`"${layout.slug}" cannot be part of a branch's name.`);
  const ids = layout.packages.map(({ id }) => id);
  const bad = ids.find((id, place) => !/^WP\d+$/.test(id) || ids.indexOf(id) !== place);
  if (bad !== undefined) throw new InputError(`"${bad}" is repeated, or is not WP followed by digits.`);
  return layoutFiles(layout);
}

function write(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    const file = inside(root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

function remove(root: string, ...paths: string[]): void {
  for (const path of paths) rmSync(inside(root, path), { recursive: true, force: true });
}

function shapeOf(
  { slug, surface = "materialized" }: BoardLayout,
  { coordination, laneWorktrees }: LayoutFiles,
): string {
  return JSON.stringify([slug, coordination && surface, laneWorktrees]);
}

async function build(root: string, layout: BoardLayout, files: LayoutFiles): Promise<void> {
  write(root, { ...files.primary, ...files.runtime });
  await commitPath(root, ".", "Plan the mission");
  for (const { worktree, branch } of files.laneWorktrees) await git(root, ["worktree", "add", "-B", branch, worktree]);
  if (files.coordination) {
    const { worktree, branch, logFile, log } = files.coordination;
    await git(root, ["worktree", "add", "-B", branch, worktree]);
    write(root, { [join(worktree, logFile)]: log });
    await commitPath(join(root, worktree), logFile, "Record the status");
    if (layout.surface === "empty") remove(root, join(worktree, dirname(logFile)));
    if (layout.surface === "unmaterialized" || layout.surface === "deleted")
      await git(root, ["worktree", "remove", "--force", worktree]);
    if (layout.surface === "deleted") await git(root, ["branch", "-D", branch]);
  }
  write(root, { [MARK]: shapeOf(layout, files) });
}

/** Makes `folder` a git repository that holds one mission. Files already in it join the first commit and every worktree. */
export async function layOutBoard(folder: string, layout: BoardLayout): Promise<{ root: string }> {
  const files = checked(layout);
  mkdirSync(folder, { recursive: true });
  const root = realpathSync.native(folder);
  if (existsSync(join(root, MISSIONS_FOLDER))) throw new InputError(`${root} already holds missions.`);
  await git(root, ["init", "--quiet", "--initial-branch=main"]);
  mkdirSync(join(root, ".git/info"), { recursive: true });
  appendFileSync(join(root, ".git/info/exclude"), `\n.worktrees/\n${RUNTIME_FOLDER}/\n`);
  await build(root, layout, files);
  return { root };
}

/**
 * Gives a repository that `layOutBoard` made another board, and a fresh run. While the worktrees stay the same and the
 * surface is materialized this starts no git and commits nothing; otherwise it makes the worktrees again.
 */
export async function rewriteBoard(folder: string, layout: BoardLayout): Promise<void> {
  const files = checked(layout);
  if (!existsSync(join(folder, MARK)))
    throw new InputError(`${folder} is not a laid-out board, so it is not rewritten.`);
  const root = realpathSync.native(folder);
  const { coordination } = files;
  const log = coordination && join(coordination.worktree, coordination.logFile);
  const intact = !log || ((layout.surface ?? "materialized") === "materialized" && isFolder(dirname(join(root, log))));
  if (intact && readFileSync(join(root, MARK), "utf8") === shapeOf(layout, files)) {
    remove(root, RUNTIME_FOLDER, join(MISSIONS_FOLDER, layout.slug, "tasks"));
    write(root, { ...files.primary, ...files.runtime, ...(log && { [log]: coordination.log }) });
  } else {
    remove(root, RUNTIME_FOLDER, MISSIONS_FOLDER, ".worktrees");
    await git(root, ["worktree", "prune"]);
    // Commits of earlier boards would otherwise look like the tip of a deleted branch.
    const branches = await git(root, ["for-each-ref", "--format=delete %(refname)", "refs/heads/kitty"]);
    await git(root, ["update-ref", "--stdin"], { input: branches && `${branches}\n` });
    await git(root, ["prune"]);
    await build(root, layout, files);
  }
}
