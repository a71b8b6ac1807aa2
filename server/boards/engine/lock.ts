import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:fs";
import { mkdir, open, type FileHandle } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "@/server/platform/errors";
import type { Checkout } from "./checkout";
import { attempt, BoardFault } from "./fault";
import { isFolderName, readMission } from "./mission";

const WAIT_SECONDS = 20;
/** Perl, for a system such as macOS that has no flock(1). */
const [PROGRAM, ...ARGUMENTS]: [string, ...string[]] =
  process.platform === "linux" ? ["flock", "3"] : ["perl", "-e", 'open(my $f, ">&=", 3) or die; flock($f, 2) or die'];

export const lockFile = (gitFolder: string, slug: string): string =>
  join(gitFolder, "spec-kitty-locks", `${slug}.status.lock`);

/**
 * Spec Kitty 3 locks on the folder's name. 4 locks a coordinated mission on `<mission_slug>-<mid8>`, after which its
 * branch is named too. They are sorted, so that two holders cannot wait for each other.
 */
function lockNames(root: string, slug: string): string[] {
  const mission = attempt(() => readMission(root, slug));
  if (mission instanceof BoardFault) return [slug];
  const ofBranch = /^kitty\/mission-(.+)$/.exec(mission.coordinationBranch ?? "")?.[1] ?? slug;
  return [...new Set([slug, mission.fullName, ofBranch])].filter(isFolderName).sort();
}

/** Node has no flock(2), so a child takes the lock on a descriptor that this process keeps open. Closing it lets go. */
async function take(path: string, deadline: number): Promise<FileHandle> {
  await mkdir(dirname(path), { recursive: true });
  const file = await open(path, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW);
  try {
    const timeout = Math.max(deadline - Date.now(), 1);
    const taker = spawn(PROGRAM, ARGUMENTS, { stdio: ["ignore", "ignore", "ignore", file.fd], timeout });
    await once(taker, "exit");
    if (taker.exitCode !== 0) {
      throw new InputError(
        `The status lock ${path} could not be taken within ${WAIT_SECONDS} s. Another program is holding it.`,
        "CONFLICT",
      );
    }
    return file;
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Holds the locks that Spec Kitty takes to write a mission's status. They end with their holder, and so are never stale. */
export async function withStatusLock<T>(
  { root, gitFolder }: Checkout,
  slug: string,
  work: () => Promise<T>,
): Promise<T> {
  const deadline = Date.now() + WAIT_SECONDS * 1000;
  const held: FileHandle[] = [];
  try {
    for (const name of lockNames(root, slug)) held.push(await take(lockFile(gitFolder, name), deadline));
    return await work();
  } finally {
    await Promise.all(held.map((file) => file.close()));
  }
}
