import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { lock } from "proper-lockfile";
import { InputError } from "../errors";
import { git, GitError, objectFormatOf, succeeds } from "./git";
import { assertFetchable, cloneFolderOf, partsOf, repositoryNameOf } from "./remote";
import type { Source } from "./remote-commit";

/** How old a clone may be when a screen reads it. */
const FRESH_FOR_MS = 10_000;
const FETCH_LIMIT_MS = 10 * 60_000;
const FOLLOWED = "refs/onus/followed";
/** Nobody is there to type a passphrase. */
const UNATTENDED = { env: { SSH_ASKPASS: "false", SSH_ASKPASS_REQUIRE: "force" }, timeoutMs: FETCH_LIMIT_MS };

/** Processes on one machine share the clone. */
async function withClone<T>(url: string, work: (clone: string) => Promise<T>): Promise<T> {
  assertFetchable(url);
  const clone = cloneFolderOf(url);
  await mkdir(clone, { recursive: true });
  const retries = { retries: FETCH_LIMIT_MS / 200, minTimeout: 20, maxTimeout: 200 };
  const release = await lock(dirname(clone), { realpath: false, retries });
  try {
    return await work(clone);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new InputError(`git could not fetch ${url}: ${error.stderr.replace(/^fatal: /, "").split("\n")[0]}`);
  } finally {
    await release();
  }
}

/** A repository can fetch only from one that names its objects by the same hash. */
async function initialise(clone: string, address: string): Promise<void> {
  const [id = ""] = (await git(clone, ["ls-remote", "--", address, "HEAD", "refs/heads/*"], UNATTENDED)).split("\t", 1);
  await rm(join(clone, ".git"), { recursive: true, force: true });
  await git(clone, ["init", "--quiet", "--template=", `--object-format=${objectFormatOf(id)}`]);
}

async function fetchInto(clone: string, url: string): Promise<void> {
  const { address, branch } = partsOf(url);
  await git(clone, ["--git-dir=.git", "rev-parse", "--verify", FOLLOWED]).catch(() => initialise(clone, address));
  await git(clone, ["config", "remote.origin.url", address]);
  const followed = `+${branch ? `refs/heads/${branch}` : "HEAD"}:${FOLLOWED}`;
  const flags = ["--quiet", "--prune", "--force", "--tags", "--update-head-ok", "--no-recurse-submodules"];
  await git(clone, ["fetch", ...flags, "origin", followed, "+refs/heads/*:refs/heads/*"], UNATTENDED);
}

async function checkOut(root: string, commit: string): Promise<void> {
  await git(root, ["checkout", "--quiet", "--force", "--detach", commit], UNATTENDED);
  await git(root, ["clean", "--quiet", "-ffdx"]);
  await git(root, ["submodule", "--quiet", "update", "--init", "--recursive", "--checkout", "--force"], UNATTENDED);
}

const refreshes = new Map<string, { startedAt: number; done: Promise<void> }>();

/** Brings this machine's clone up to the repository. A failure stands as long as a success, so screens do not wait on it twice. */
export function refreshClone(url: string, maxAgeMs: number = FRESH_FOR_MS): Promise<void> {
  const last = refreshes.get(url);
  if (last && Date.now() - last.startedAt < maxAgeMs) return last.done;
  const done = withClone(url, async (clone) => {
    await fetchInto(clone, url);
    // Left by a git that was killed, since nothing else writes here.
    await rm(join(clone, ".git/index.lock"), { force: true });
    await checkOut(clone, FOLLOWED);
  });
  refreshes.set(url, { startedAt: Date.now(), done });
  return done;
}

/** A checkout of the run's own in `folder`, which no later fetch changes. Returns its root. */
export function checkOutSource({ url, commit }: Source, folder: string): Promise<string> {
  return withClone(url, async (clone) => {
    const isHere = (): Promise<boolean> =>
      succeeds(git(clone, ["--git-dir=.git", "cat-file", "-e", `${commit}^{commit}`]));
    if (!(await isHere())) await fetchInto(clone, url);
    if (!(await isHere())) throw new InputError(`${url} no longer has the commit ${commit}. Run it again.`);
    const root = join(folder, "source", repositoryNameOf(url));
    // A local clone links every object, including those of a branch that has since been rewritten.
    await git(clone, ["clone", "--quiet", "--local", "--no-checkout", "--template=", "--origin=origin", clone, root]);
    await git(root, ["config", "remote.origin.url", partsOf(url).address]);
    await checkOut(root, commit);
    return root;
  });
}
