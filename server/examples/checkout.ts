import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { asOnus } from "@/server/boards/engine/commit";
import { homeFolder } from "@/server/platform/folders";
import { git } from "@/server/platform/git/git";
import { withTempFolder } from "@/server/platform/remove-folder";
import { isRemoved } from "@/server/projects/projects";
import { examplePath } from "./catalogue";

const STANDARD_FILE = "tern.md";

/** The user's git may have no identity, or may want to sign or to convert line ends. */
const GIT_ENVIRONMENT = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", ...asOnus("onus@example.invalid") };

/** By content, since the files of an installed package may be read-only. */
async function copyContent(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  await writeFile(to, await readFile(from));
}

export async function copyExample(name: string, folder: string): Promise<void> {
  const source = examplePath(name, "project");
  for (const path of await readdir(source, { recursive: true })) {
    if ((await stat(join(source, path))).isFile()) await copyContent(join(source, path), join(folder, path));
  }
  await copyContent(examplePath(STANDARD_FILE), join(folder, "spec", STANDARD_FILE));
}

async function createRepository(name: string, folder: string): Promise<void> {
  await copyExample(name, folder);
  const commands = [
    ["init", "--quiet", "--initial-branch=main"],
    ["add", "--all", "--force"],
    ["commit", "--quiet", "--message", `Start the ${name} example`],
  ];
  for (const args of commands) await git(folder, args, { env: GIT_ENVIRONMENT });
}

function folderOf(name: string, copy: number): string {
  return join(homeFolder(), "examples", copy === 1 ? name : `${name}-${copy}`);
}

/** Makes the first folder of that name which does not exist yet. */
export async function newExampleFolder(name: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    if (await isRemoved({ path: folderOf(name, copy) })) continue;
    if (await mkdir(folderOf(name, copy), { recursive: true })) return folderOf(name, copy);
  }
}

/** The folder of an example's nth copy, counted from 1. It is made on first use, and never written to again. */
export async function exampleCheckout(name: string, copy: number): Promise<string> {
  const folder = folderOf(name, copy);
  const parent = dirname(folder);
  if (existsSync(folder)) return folder;
  await mkdir(parent, { recursive: true });
  // Built aside and renamed, so that a second click finds a whole repository or none.
  await withTempFolder(join(parent, ".draft-"), async (draft) => {
    await createRepository(name, draft);
    await rename(draft, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
  });
  return folder;
}
