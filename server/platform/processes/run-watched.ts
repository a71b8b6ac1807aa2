import { randomUUID } from "node:crypto";
import { execa } from "execa";
import { runProcess, type ProcessOptions, type ProcessResult } from "./run-process";

/** Descendants inherit it, so it finds those that left the process group. */
const MARK = "PROCESS_TREE_ID";

/** Acts when its input closes, which it also does when Onus is killed. It repeats, since a process may fork meanwhile. */
const WATCHDOG = `
read -r group || exit
read -r _ || kill -KILL -- "-$group"
for _ in {1..50}; do
  marked=$(grep -lsxzF "$1" /proc/[0-9]*/environ | cut -d/ -f3)
  [ -n "$marked" ] || break
  kill -KILL $marked
done`;

/** `runProcess` for a trusted program outside the sandbox. Its daemons end with it, and it ends with Onus. */
export async function runWatched(options: ProcessOptions): Promise<ProcessResult> {
  const id = randomUUID();
  const watchdog = execa("bash", ["--noprofile", "--norc", "-c", WATCHDOG, "watchdog", `${MARK}=${id}`], {
    env: options.env,
    extendEnv: false,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    reject: false,
  });
  let started = false;
  try {
    return await runProcess({
      ...options,
      env: { ...options.env, [MARK]: id },
      onStart: (pid) => {
        started = true;
        watchdog.stdin.write(`${pid}\n`);
      },
    });
  } finally {
    // The second line says that the group is gone, and its number free for others.
    watchdog.stdin.end(started ? "\n" : "");
    await watchdog;
  }
}
