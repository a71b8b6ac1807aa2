import { basename } from "node:path";
import { groupBy } from "@/server/platform/collections";
import { finishAll, inBatches } from "@/server/platform/finish-all";
import { listSome } from "@/server/platform/words";
import type { Check } from "@/server/projects/config/config";
import { cached } from "../cached";
import { scriptRunBy, simpleCommands } from "../shell-words";
import type { Hollowing } from "./hollow/hollow";
import { hollowSource } from "./hollow-source";
import type { ControlResult } from "./results";
import { runTrial, type Reaction, type TrialRun } from "./run-trial";
import { byCommand, type Setting, type Sharers } from "./setting";
import type { Alterations } from "./trial-copies";

/** In the order in which they are tried. Each completes "the check fails …". */
const TRIES = {
  ZERO: "when the source's functions return zero",
  NON_ZERO: "when the source's functions return true or 1",
  DATA: "when the source's constants and data are altered",
} satisfies Partial<Record<Hollowing, string>>;
const MOST_REBUILDS = 3;
const COMMANDS_AT_ONCE = 16;

type Reactions = Map<Check, Reaction>;

/** One hollowing of the source. A file that does not compile hollowed is put back. */
class HollowedSource {
  readonly spared: string[] = [];
  private rebuilds = 0;

  constructor(
    private readonly setting: Setting,
    public alterations: Alterations,
  ) {}

  private spareFilesNamedIn(errors: readonly string[]): void {
    const words = new Set(errors.join(" ").match(/[^\s/\\:"'`()[\],]+/g));
    const named = [...this.alterations.keys()].filter((path) => words.has(basename(path)));
    if (named.length === 0 || named.length === this.alterations.size || ++this.rebuilds > MOST_REBUILDS) return;
    this.spared.push(...named);
    this.alterations = new Map([...this.alterations].filter(([path]) => !named.includes(path)));
  }

  async run(checks: Sharers, seconds: number | Promise<number>, select: boolean = true): Promise<TrialRun> {
    const { alterations } = this;
    const trial = await this.setting.copies.use(alterations, (built) =>
      runTrial(built, checks, { select, seconds, unread: true }),
    );
    const isShort = checks.some((check) => trial.reactionOf(check).kind === "NO_RESULT");
    if (isShort && alterations === this.alterations) this.spareFilesNamedIn(trial.buildErrors);
    return alterations === this.alterations || !isShort ? trial : this.run(checks, seconds, select);
  }

  /** One crash or hang can take a whole run's results with it, so tests without one run again: by file, then singly. */
  async rerun(
    check: Check,
    tests: readonly string[],
    after: TrialRun,
    seconds: number,
  ): Promise<Map<string, Reaction>> {
    const places = [...groupBy(tests, (test) => test.split(" > ").slice(0, -1)[0]).values()];
    const parts = places.length > 1 ? places : after.loss === "CUT_SHORT" ? tests.map((test) => [test]) : [];
    const found = await finishAll(
      parts.map(async (part) => {
        const only = (names: string[]): Check => ({ ...check, junit: check.junit && { ...check.junit, tests: names } });
        const trial = await this.run([only(part)], seconds);
        const reactions = part.map((test) => [test, trial.reactionOf(only([test]))] as const);
        const open = reactions.filter(([, { kind }]) => kind === "NO_RESULT").map(([test]) => test);
        const isWorthIt = part.length > 1 && trial.loss === "CUT_SHORT";
        return [...reactions, ...(isWorthIt ? await this.rerun(check, open, trial, seconds) : [])];
      }),
    );
    return new Map(found.flat());
  }
}

/** Of those that passed their normal run. The first run of all starts before that is known. */
async function reactionsTo(source: HollowedSource, sharers: Sharers, { normal }: Setting): Promise<Reactions> {
  if (!sharers.some((check) => normal.mayPass(check))) return new Map();
  const limit = normal.secondsFor(sharers);
  const trial = await source.run(sharers, limit);
  const reactions: Reactions = new Map(
    (await normal.passing(sharers)).map((check) => [check, trial.reactionOf(check)]),
  );
  if (!trial.selected) return reactions;
  if (trial.loss !== "NO_REPORT") await rerunLost(source, reactions, trial, await limit);

  // The runner may not have understood the selection.
  const [first, ...others] = [...reactions].flatMap(([check, { kind }]) => (kind === "NO_RESULT" ? check : []));
  if (!first || trial.loss === "UNSTARTED" || trial.buildErrors.length > 0) return reactions;
  const whole = await source.run([first, ...others], limit, false);
  for (const check of [first, ...others]) reactions.set(check, whole.reactionOf(check));
  return reactions;
}

async function rerunLost(
  source: HollowedSource,
  reactions: Reactions,
  trial: TrialRun,
  seconds: number,
): Promise<void> {
  const open = [...reactions].flatMap(([check, each]) => (each.kind === "NO_RESULT" ? [{ check, ...each }] : []));
  for (const alike of groupBy(open, ({ check }) => `${check.suite} ${check.junit?.report}`).values()) {
    const [first] = alike;
    if (!first) continue;
    const again = await source.rerun(first.check, [...new Set(alike.flatMap(({ tests }) => tests))], trial, seconds);
    for (const { check, tests } of alike) {
      const own = tests.flatMap((test) => again.get(test) ?? []);
      const [failed, lacking] = (["FAILED", "NO_RESULT"] as const).map((kind) =>
        own.find((each) => each.kind === kind),
      );
      if (failed ?? own.length === tests.length) reactions.set(check, failed ?? lacking ?? { kind: "PASSED" });
    }
  }
}

/** A bare script of Python or JavaScript has no compiler or linter to fail for it. */
function mayFailOnTextAlone({ command, junit }: Check, alterations: Alterations): boolean {
  const isInterpreted = (path: string | undefined): boolean => /\.(py|[cm]?js)$/.test(path ?? "");
  const isCompiled = ([path, content]: [string, Buffer]): boolean => content.length > 0 && !isInterpreted(path);
  return (
    !junit && ([...alterations].some(isCompiled) || !simpleCommands(command).map(scriptRunBy).every(isInterpreted))
  );
}

/** An exit code does not say what failed. So the same text is tried with its guards off, and must pass. */
async function confirm(
  check: Check,
  reaction: Reaction,
  disarmed: () => Promise<HollowedSource>,
  setting: Setting,
): Promise<Reaction> {
  const source = await disarmed();
  if (source.alterations.size === 0) return reaction;
  const trial = await source.run([check], setting.normal.secondsFor([check]));
  const ending = "fails on the added text even where that does nothing, as a linter or a coverage limit would";
  return trial.reactionOf(check).kind === "PASSED" ? reaction : { kind: "NO_RESULT", tests: [], ending };
}

function resultOf(check: Check, reaction: Reaction, when: string, spared: readonly string[]): ControlResult {
  const result = (outcome: ControlResult["outcome"], ending: string): ControlResult => ({
    checkId: check.id,
    outcome,
    ending,
    reused: false,
  });
  if (reaction.kind === "FAILED") return result("FAILED", `fails ${when}`);
  if (reaction.kind === "PASSED" && spared.length === 0) return result("SURVIVED", "also passes on hollowed source");
  const cause =
    reaction.kind === "PASSED"
      ? `${listSome(spared)} did not build once hollowed`
      : `on hollowed source it ${reaction.ending}${reaction.message ? ` (${reaction.message.split("\n")[0]})` : ""}`;
  return result("UNDECIDED", `has no control: ${cause}`);
}

/** Tries checks on hollowed source until each has failed. Only those that pass their normal run get a result. */
export async function runControls(
  checks: readonly Check[],
  setting: Setting,
  report: (results: ControlResult[]) => void,
): Promise<void> {
  const sources = new Map<Hollowing, Promise<HollowedSource>>();
  const sourceOf = (hollowing: Hollowing): Promise<HollowedSource> =>
    cached(sources, hollowing, async () => new HollowedSource(setting, await hollowSource(setting, hollowing)));
  /** What the first try found of each check that has not failed yet. */
  const unmoved = new Map<Check, ControlResult>();
  let pending = setting.copies.haveSpareLane ? checks : await setting.normal.passing(checks);

  for (const [hollowing, when] of Object.entries(TRIES) as [Hollowing, string][]) {
    if (!pending.some((check) => setting.normal.mayPass(check))) break;
    const source = await sourceOf(hollowing);
    if (source.alterations.size === 0) continue;
    const next = await inBatches(byCommand(pending), COMMANDS_AT_ONCE, async (sharers) => {
      const failed: ControlResult[] = [];
      const left: Check[] = [];
      for (const [check, found] of await reactionsTo(source, sharers, setting)) {
        const isSuspect = found.kind === "FAILED" && mayFailOnTextAlone(check, source.alterations);
        const reaction = isSuspect ? await confirm(check, found, () => sourceOf("DISARMED"), setting) : found;
        const result = resultOf(check, reaction, when, source.spared);
        if (result.outcome === "FAILED") failed.push(result);
        else left.push(check);
        if (!unmoved.has(check)) unmoved.set(check, result);
      }
      report(failed);
      return left;
    });
    pending = next.flat();
  }

  const ending = "has no control: Onus found no source to hollow beside the tests";
  report(
    (await setting.normal.passing(pending)).map(
      (check) => unmoved.get(check) ?? { checkId: check.id, outcome: "UNDECIDED", ending, reused: false },
    ),
  );
}
