import { availableParallelism } from "node:os";
import type { CommandResult } from "@/server/platform/processes/command-result";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";

/** Builds and runners use several cores themselves. */
const MOST_LANES = 4;

/** Whole files, by their paths. A copy that was built with this very map is used again. */
export type Alterations = ReadonlyMap<string, Buffer>;
export const UNALTERED: Alterations = new Map();

export interface BuiltCopy {
  copy: PrivateCopy;
  alterations: Alterations;
  failedBuild: CommandResult | null;
  buildOutput: ReadonlySet<string>;
}

/** Broken code can loop, so a trial gets a few times as long as the normal run took. */
export function trialSeconds({ durationMs }: Pick<CommandResult, "durationMs">): number {
  return Math.ceil((3 * durationMs) / 1000) + 10;
}

interface Source {
  snapshot: SourceSnapshot;
  tree: string;
  /** Those that passed on `tree`. */
  builds: readonly CommandResult[];
  signal: AbortSignal;
}

/** Private copies in which one tree is tried with alterations, side by side where they cannot disturb each other. */
export class TrialCopies {
  private readonly idle: BuiltCopy[] = [];
  private readonly waiting: (() => void)[] = [];
  private freeLanes: number;
  /** Whether a trial can run beside the real checks. */
  readonly haveSpareLane: boolean;

  /** One lane stays closed for the real checks, until `openLane`. */
  constructor(private readonly source: Source) {
    this.freeLanes = source.snapshot.areCopiesIsolated ? Math.min(availableParallelism(), MOST_LANES) - 1 : 0;
    this.haveSpareLane = this.freeLanes > 0;
  }

  openLane(): void {
    const next = this.waiting.shift();
    if (next) next();
    else this.freeLanes += 1;
  }

  async use<T>(alterations: Alterations, work: (built: BuiltCopy) => Promise<T>): Promise<T> {
    if (this.freeLanes > 0) this.freeLanes -= 1;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      this.source.signal.throwIfAborted();
      const same = this.idle.findIndex((each) => each.alterations === alterations);
      const [former] = this.idle.splice(Math.max(same, 0), 1);
      const built = former && same >= 0 ? former : await this.build(alterations, former?.copy);
      const result = await work(built);
      this.idle.push(built);
      return result;
    } finally {
      this.openLane();
    }
  }

  private async build(alterations: Alterations, used?: PrivateCopy): Promise<BuiltCopy> {
    const { snapshot, tree, builds, signal } = this.source;
    await used?.resetTo(tree, { keepCaches: true });
    const copy = used ?? (await snapshot.openCopy(tree, signal));
    await copy.alter(alterations);
    for (const normal of builds) {
      const run = await copy.run(normal.command, trialSeconds(normal));
      if (run.outcome !== "PASSED") return { copy, alterations, failedBuild: run, buildOutput: new Set() };
    }
    return { copy, alterations, failedBuild: null, buildOutput: new Set(builds.length > 0 ? await copy.added() : []) };
  }
}
