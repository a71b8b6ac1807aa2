import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { asOnus } from "@/server/boards/engine/commit";
import { caught, InputError } from "@/server/platform/errors";
import { homeFolder } from "@/server/platform/folders";
import { git, GitError } from "@/server/platform/git/git";
import { repositoryRoot } from "@/server/platform/git/repository";
import { withTempFolder } from "@/server/platform/remove-folder";
import { isRemoved } from "@/server/projects/projects";
import { examplePath, type PullRequest } from "./catalogue";

const STANDARD_FILE = "tern.md";
const MAX_COPIES = 50;
export const MAIN_BRANCH = "main";
/** What `stateOf` gave when the copy was made. */
const FIRST_STATE = ".git/onus-example";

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

async function stateOf(folder: string): Promise<string> {
  const ask = (...args: string[]): Promise<string> => git(folder, args, { env: GIT_ENVIRONMENT });
  return `${await ask("show-ref", "--head")}\n${await ask("--no-optional-locks", "status", "--porcelain")}`;
}

async function createRepository(name: string, folder: string, pullRequest?: PullRequest): Promise<void> {
  await copyExample(name, folder);
  const commitOf = (patch: string): string[][] => [
    ["apply", "--index", examplePath(name, "patches", patch)],
    ["commit", "--quiet", "--message", `Apply ${patch}`],
  ];
  const commands = [
    ["init", "--quiet", `--initial-branch=${MAIN_BRANCH}`],
    ["add", "--all", "--force"],
    ["commit", "--quiet", "--message", `Start the ${name} example`],
    ...(pullRequest
      ? [...commitOf(pullRequest.base), ["checkout", "--quiet", "-b", "pull-request"], ...commitOf(pullRequest.patch)]
      : []),
  ];
  for (const args of commands) await git(folder, args, { env: GIT_ENVIRONMENT });
  await writeFile(join(folder, FIRST_STATE), await stateOf(folder));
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

async function isUntouched(folder: string): Promise<boolean> {
  const first = await readFile(join(folder, FIRST_STATE), "utf8").catch(() => null);
  return first !== null && first === (await stateOf(folder).catch(caught(GitError, () => null)));
}

/** A scenario's card is true only of an untouched copy. One that the user has moved on or removed is left as it is. */
export async function exampleCheckout(name: string, pullRequest?: PullRequest): Promise<string> {
  for (let copy = 1; copy <= MAX_COPIES; copy++) {
    const folder = folderOf(pullRequest ? `${name}-pull-request` : name, copy);
    if (!existsSync(folder)) {
      await mkdir(dirname(folder), { recursive: true });
      // Built aside and renamed, so that a second click finds a whole repository or none.
      await withTempFolder(join(dirname(folder), ".draft-"), async (draft) => {
        await createRepository(name, draft, pullRequest);
        await rename(draft, folder).catch((error: unknown) => {
          if (!existsSync(folder)) throw error;
        });
      });
    }
    const root = (await isUntouched(folder)) && (await repositoryRoot(folder));
    if (root && !(await isRemoved({ path: root }))) return root;
  }
  throw new InputError(
    `All ${MAX_COPIES} copies of ${name} are in use. Delete one from ${dirname(folderOf(name, 1))}.`,
  );
}
