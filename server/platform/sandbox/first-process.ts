import { readFile } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";

const POLL_MS = 2;
const MAX_POLLS = 2500;

async function until(holds: () => Promise<boolean>): Promise<void> {
  for (let polls = 0; polls < MAX_POLLS && !(await holds()); polls += 1) await delay(POLL_MS);
}

/** The first process of a sandbox, once it has been killed. Every other process in there descends from it. */
export class FirstProcess {
  constructor(private readonly pid: string) {}

  /** Nothing of the command is left. The mounts can last much longer, since to unmount an overlay flushes the disk. */
  alone(): Promise<void> {
    return until(async () => (await this.read(`task/${this.pid}/children`)) === "" || this.hasEnded());
  }

  /** The kernel lets it end only when all the others have. */
  ended(): Promise<void> {
    return until(() => this.hasEnded());
  }

  private async hasEnded(): Promise<boolean> {
    return !/\(bwrap\) [^ZX]/.test((await this.read("stat")) ?? "");
  }

  private read(name: string): Promise<string | null> {
    return readFile(`/proc/${this.pid}/${name}`, "utf8").catch(() => null);
  }
}
