import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { codeOf } from "./errors";

// The dashboard's bundle and the worker share a process, and so must share its name.
const shared = globalThis as { onusProcess?: string };

/** Names this process on the work that it owns. The last part tells it from an earlier one with the same pid. */
export const THIS_PROCESS = (shared.onusProcess ??= `${hostname()} ${process.pid} ${randomBytes(4).toString("hex")}`);

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** False for a process on another machine, of which nothing can be told from here. */
export function hasDied(owner: string): boolean {
  const [host, pid] = owner.split(" ");
  return owner !== THIS_PROCESS && host === hostname() && (Number(pid) === process.pid || !isAlive(Number(pid)));
}
