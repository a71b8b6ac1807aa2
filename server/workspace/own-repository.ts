import { cp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { git } from "./git";

/** Makes, in a run's `folder`, the git folder that its copy gets afresh at each reset. */
export async function cloneRepository(projectRoot: string, folder: string): Promise<void> {
  const clone = join(folder, "clone");
  const flags = ["--quiet", "--shared", "--no-checkout", "--template=", "--origin=origin"];
  await git(folder, ["clone", ...flags, projectRoot, clone]);
  // In the sandbox, the project's own path leads to the copy.
  await writeFile(join(clone, ".git/objects/info/alternates"), `${join(folder, "objects")}\n`);
  // With no remote, nothing that runs in the copy can push to the user's repository.
  await git(clone, ["config", "--remove-section", "remote.origin"]);
  await git(clone, ["read-tree", "HEAD"]).catch(() => git(clone, ["read-tree", "--empty"]));
}

/** It leaves the source alone, so a checkout can go on meanwhile. */
export async function renewRepository(folder: string, copyRoot: string): Promise<void> {
  const gitDir = join(copyRoot, ".git");
  await rm(gitDir, { recursive: true, force: true });
  await cp(join(folder, "clone/.git"), gitDir, { recursive: true });
}
