import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "@/server/platform/errors";
import type { Checkout } from "./checkout";

const WAIT_SECONDS = 20;
/** Perl, for a system such as macOS that has no flock(1). */
const [PROGRAM, ...ARGUMENTS]: [string, ...string[]] =
  process.platform === "linux" ? ["flock", "3"] : ["perl", "-e", 'open(my $f, ">&=", 3) or die; flock($f, 2) or die'];

export const lockFile = (gitFolder: string, slug: string): string =>
  join(gitFolder, "spec-kitty-locks", `${slug}.status.lock`);

/**
 * Holds the flock(2) lock that Spec Kitty takes to write a mission's status. Node has no such call, so a child takes it
 * on a descriptor that this process keeps open. It ends with its holder, and so is never stale.
 */
export async function withStatusLock<T>({ gitFolder }: Checkout, slug: string, work: () => Promise<T>): Promise<T> {
  const path = lockFile(gitFolder, slug);
  await mkdir(dirname(path), { recursive: true });
  const file = await open(path, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW);
  try {
    const taker = spawn(PROGRAM, ARGUMENTS, {
      stdio: ["ignore", "ignore", "ignore", file.fd],
      timeout: WAIT_SECONDS * 1000,
    });
    await once(taker, "exit");
    if (taker.exitCode !== 0) {
      throw new InputError(
        `The status lock ${path} could not be taken within ${WAIT_SECONDS} s. Another program is holding it.`,
        "CONFLICT",
      );
    }
    return await work();
  } finally {
    await file.close();
  }
}
