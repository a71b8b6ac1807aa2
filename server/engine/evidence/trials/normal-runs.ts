import type { Check } from "@/server/projects/config/config";
import { checkVote } from "../../verdict/weigh";
import { cached } from "../cached";
import type { CheckResult } from "../evidence";
import { trialSeconds } from "./trial-copies";

interface PendingRun {
  seconds: Promise<number | null>;
  settle(seconds: number | null): void;
}

/** How the checks fare on the source as it is. A trial can start before that is known. */
export class NormalRuns {
  private readonly checks = new Map<string, PendingRun>();
  private readonly unpassed = new Set<string>();
  private hasEnded = false;

  private of(checkId: string): PendingRun {
    return cached(this.checks, checkId, () => {
      let settle: PendingRun["settle"] = () => undefined;
      const seconds = new Promise<number | null>((resolve) => (settle = resolve));
      if (this.hasEnded) settle(null);
      return { seconds, settle };
    });
  }

  take(results: readonly CheckResult[]): void {
    for (const result of results) {
      const seconds = result.run && checkVote(result) === "SATISFIED" ? trialSeconds(result.run) : null;
      if (seconds === null) this.unpassed.add(result.checkId);
      this.of(result.checkId).settle(seconds);
    }
  }

  /** A check with no result by now has not passed. */
  end(): void {
    this.hasEnded = true;
    for (const each of this.checks.values()) each.settle(null);
  }

  /** As far as is known yet. */
  mayPass({ id }: Check): boolean {
    return !this.unpassed.has(id);
  }

  async passing(checks: readonly Check[]): Promise<Check[]> {
    const seconds = await Promise.all(checks.map(({ id }) => this.of(id).seconds));
    return checks.filter((_, index) => seconds[index] !== null);
  }

  /** How long a trial of checks that share a command may take. 0 if none of them passed. */
  async secondsFor(sharers: readonly Check[]): Promise<number> {
    return (await Promise.all(sharers.map(({ id }) => this.of(id).seconds))).find((each) => each !== null) ?? 0;
  }
}
