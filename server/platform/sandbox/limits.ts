import { readdirSync, readFileSync } from "node:fs";
import { totalmem } from "node:os";
import { z } from "zod";
import { InputError, orElse } from "../errors";

const DEFAULT_PROCESSES = 2000;

export interface Limits {
  /** For all the commands that this process runs at once. */
  megabytes: number;
  /** For each command. */
  processes: number;
}

function limitFrom(name: string, fallback: number): number {
  const given = process.env[name]?.trim();
  const { data } = z.coerce
    .number()
    .int()
    .positive()
    .safeParse(given || fallback);
  if (!data) throw new InputError(`${name} must be a whole number above 0, and is "${given}".`);
  return data;
}

export function sandboxLimits(): Limits {
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return {
    megabytes: limitFrom("ONUS_SANDBOX_MEMORY_MB", Math.floor(bytes / 2 ** 21)),
    processes: limitFrom("ONUS_SANDBOX_PROCESSES", DEFAULT_PROCESSES),
  };
}

/** Empty for a process that has just ended. */
function readFact(path: string): string {
  return orElse(() => readFileSync(`/proc/${path}`, "utf8"), "");
}

function childrenOf(pid: string): string[] {
  const threads = orElse(() => readdirSync(`/proc/${pid}/task`), []);
  return threads.flatMap((id) => readFact(`${pid}/task/${id}/children`).match(/\d+/g) ?? []);
}

/** What it holds of its own, in memory or swapped out. Mapped files can be dropped, and do not count. */
function megabytesOf(pid: string): number {
  const status = readFact(`${pid}/status`);
  return [...status.matchAll(/^(?:RssAnon|VmSwap):\s*(\d+)/gm)].reduce((sum, [, size]) => sum + Number(size) / 1024, 0);
}

const held = new Map<ResourceWatch, number>();

/**
 * Holds one sandboxed command to the limits, by looking. An rlimit would break AddressSanitizer, and would make a
 * failed allocation read as a failed test. A cgroup needs rights that few users have.
 */
export class ResourceWatch {
  private readonly limits = sandboxLimits();

  /** Completes "the command …", once it is over a limit. Every process of a sandbox descends from its first. */
  overLimit(firstPid: string | undefined): string | null {
    const { megabytes, processes } = this.limits;
    const pids = new Set(firstPid ? childrenOf(firstPid) : []);
    for (const pid of pids) {
      if (pids.size > processes) return `was stopped for running over ${processes} processes (ONUS_SANDBOX_PROCESSES)`;
      for (const child of childrenOf(pid)) pids.add(child);
    }
    const own = [...pids].reduce((sum, pid) => sum + megabytesOf(pid), 0);
    const all = [...held.set(this, own).values()];
    const isCause = all.reduce((sum, each) => sum + each) > megabytes && own === Math.max(...all);
    return isCause ? `was stopped at the memory limit of ${megabytes} MB (ONUS_SANDBOX_MEMORY_MB)` : null;
  }

  end(): void {
    held.delete(this);
  }
}
