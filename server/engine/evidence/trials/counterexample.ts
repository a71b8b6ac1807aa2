import { listSome } from "@/server/platform/words";
import type { Check } from "@/server/projects/config/config";
import { cached } from "../cached";
import type { CounterexampleResult } from "./results";
import { runTrial, type Reaction, type TrialOptions } from "./run-trial";
import { byCommand, type Setting, type Sharers } from "./setting";
import { UNALTERED, type Alterations, type BuiltCopy } from "./trial-copies";

export type Trial = Pick<CounterexampleResult, "outcome" | "ending" | "caughtBy" | "message">;

const broken = (ending: string, message?: string): Trial => ({
  outcome: "BROKEN",
  ending,
  caughtBy: [],
  ...(message && { message }),
});

/** Tries edits on checks that have passed. A catch is a pass without the edit, and the same failure twice with it. */
export class CounterexampleRunner {
  private readonly baselines = new Map<string, Promise<TrialOptions | null>>();

  constructor(private readonly setting: Setting) {}

  /** How to run these checks so that they pass without an edit: a test may need those that run before it. */
  private baselineOf(sharers: Sharers): Promise<TrialOptions | null> {
    const { copies, normal } = this.setting;
    const key = JSON.stringify(sharers.map(({ command, junit, suite }) => [command, junit, suite]));
    return cached(this.baselines, key, async () => {
      const seconds = await normal.secondsFor(sharers);
      for (const select of [true, false]) {
        const trial = await copies.use(UNALTERED, (built) => runTrial(built, sharers, { select, seconds }));
        const passes = sharers.every((check) => trial.reactionOf(check).kind === "PASSED");
        if (passes) return { select, seconds };
        if (!trial.selected) break;
      }
      return null;
    });
  }

  /** Null if every check passes on the edit. */
  private async tryOn(built: BuiltCopy, sharers: Sharers, options: TrialOptions): Promise<Trial | null> {
    const first = await runTrial(built, sharers, options);
    const isCatch = (reaction: Reaction): boolean => reaction.kind === "FAILED" && !reaction.timedOut;
    if (!sharers.map(first.reactionOf).some(isCatch)) {
      for (const check of sharers) {
        const reaction = first.reactionOf(check);
        if (reaction.kind === "PASSED") continue;
        const ending = reaction.kind === "FAILED" ? `timed out in ${listSome(reaction.tests)}` : reaction.ending;
        return broken(`decides nothing: with it, ${check.id} ${ending}`, reaction.message);
      }
      return null;
    }

    const second = await runTrial(built, sharers, options);
    const catches = sharers.flatMap((check) => {
      const [once, twice] = [first.reactionOf(check), second.reactionOf(check)];
      if (once.kind !== "FAILED" || twice.kind !== "FAILED" || !isCatch(once) || !isCatch(twice)) return [];
      const tests = once.tests.filter((test) => twice.tests.includes(test));
      return check.junit && tests.length === 0 ? [] : [{ checkId: check.id, tests, message: once.message }];
    });
    const { message } = catches[0] ?? {};
    if (catches.length === 0)
      return broken("decides nothing: its checks are flaky, and failed on it only once in two runs");
    const names = catches.flatMap(({ checkId, tests }) => (tests.length > 0 ? tests : checkId));
    const caughtBy = catches.map(({ checkId, tests }) => ({ checkId, tests }));
    return { outcome: "CAUGHT", ending: `was caught by ${listSome(names)}`, caughtBy, ...(message && { message }) };
  }

  async try(alterations: Alterations, checks: readonly Check[]): Promise<Trial> {
    let fault: Trial | undefined;
    for (const sharers of byCommand(checks)) {
      const options = await this.baselineOf(sharers);
      const trial = options
        ? await this.setting.copies.use(alterations, (built) => this.tryOn(built, sharers, options))
        : broken(
            `decides nothing: ${listSome(sharers.map(({ id }) => id))} is flaky, and did not pass again without it`,
          );
      if (trial?.outcome === "CAUGHT") return trial;
      fault ??= trial ?? undefined;
    }
    return fault ?? { outcome: "SURVIVED", ending: "survived: the tests passed on this", caughtBy: [] };
  }
}
