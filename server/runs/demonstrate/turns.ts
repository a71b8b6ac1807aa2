import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { BriefedCoder } from "@/server/coding/coder";
import type { Turn as Ending } from "@/server/coding/turn";
import { caught, InputError } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import { CONFIG_FILE, type ProjectConfig } from "@/server/projects/config/config";
import { readConfigFile } from "@/server/projects/config/config-file";
import { resolveBindings } from "@/server/projects/config/resolve-bindings";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { Allowance } from "./allowance";
import { briefOf, isAuthors, type Turn } from "./briefs";
import type { Case } from "./draft";
import { authorsEntries, challengersEntries, newSuites } from "./take-entries";
import { takeTurn } from "./take-turn";
import { takeTests, withoutTests } from "./trees";
import type { Workbench } from "./workbench";

/** The work cannot go on for now. Its message is a clause. */
export class Halt extends Error {}

/** Gives the author and the challenger their turns, and takes from each what it may contribute. */
export class Turns {
  private blindTree: string | undefined;
  private blindCopy: PrivateCopy | undefined;

  constructor(
    private readonly bench: Workbench,
    private readonly coder: BriefedCoder,
    private readonly allowance: Allowance,
  ) {}

  /** A turn that is cut short keeps what it did, and is given again on resuming. */
  async give(turn: Turn, cases: Case[], notesOn: (each: Case) => string[]): Promise<void> {
    if (cases.length === 0) return;
    const { bench, allowance } = this;
    const { run, standard, prepared } = bench;
    const spent = allowance.whySpent();
    if (spent) throw new Halt(spent);
    await run.log.record([{ kind: "task.started", task: turn, provisions: cases.map(({ provision }) => provision) }]);

    const copy = await (isAuthors(turn) ? this.authorsCopy() : this.challengersCopy());
    const provisions = cases.flatMap((each) => {
      const provision = standard.provision(each.provision.instanceId);
      return provision ? { provision, notes: notesOn(each) } : [];
    });
    const suites = { ...prepared.project.config.suites, ...bench.suites };
    const brief = briefOf({ turn, standard, provisions, suites, hasTools: this.coder.kind === "core" });
    let ending: Ending | undefined;
    try {
      ending = await this.work(turn, copy, cases, brief);
      const fault = await this.readSettings(copy).then(
        () => null,
        caught(InputError, ({ message }) => message),
      );
      if (fault && ending.ending !== "FAILED" && !allowance.whySpent())
        ending = await this.work(
          turn,
          copy,
          cases,
          `${brief}\n\nYour work so far is in the files, but it cannot be read. Mend this: ${fault}`,
        );
    } finally {
      await this.take(turn, copy, cases);
      const isWhole = ending && ending.ending !== "FAILED" && !(ending.trouble && allowance.whySpent());
      if (isWhole) for (const each of cases) each.had.push(turn);
      await bench.save();
    }
    if (!cases[0]?.had.includes(turn)) throw new Halt(allowance.whySpent() ?? ending.trouble ?? "the turn did not end");
  }

  private async work(turn: Turn, copy: PrivateCopy, cases: readonly Case[], brief: string): Promise<Ending> {
    const { run } = this.bench;
    const [pass, started] = [isAuthors(turn) ? "AUTHOR" : "CHALLENGER", performance.now()] as const;
    const provisions = cases.map(({ provision }) => provision);
    const ended = await takeTurn(run, this.coder, this.allowance, { pass, copy, provisions, brief });
    await run.log.record([
      { kind: "turn.ended", pass, turn: ended, durationMs: Math.round(performance.now() - started) },
    ]);
    return ended;
  }

  /** It lacks the challenger's work, which the author is told of only where it survives. */
  private async authorsCopy(): Promise<PrivateCopy> {
    const { bench } = this;
    await bench.prepared.copy.resetTo(await bench.tree(bench.cases.map((each) => ({ ...each, counterexamples: [] }))));
    return bench.prepared.copy;
  }

  /** It has no history either, and its `onus.json` names no test. */
  private async challengersCopy(): Promise<PrivateCopy> {
    const { prepared } = this.bench;
    this.blindTree ??= await withoutTests(prepared);
    await this.blindCopy?.resetTo(this.blindTree);
    const copy = (this.blindCopy ??= await prepared.snapshot.openCopy(this.blindTree));
    await rm(join(copy.store.workTree, ".git"), { recursive: true, force: true });
    const settings = { standards: prepared.project.config.standards, normative_counterexamples: [] };
    await rm(join(copy.root, CONFIG_FILE), { force: true });
    await writeFile(join(copy.root, CONFIG_FILE), `${JSON.stringify(settings, null, 2)}\n`);
    return copy;
  }

  private async readSettings(copy: PrivateCopy): Promise<ProjectConfig> {
    return (await readConfigFile(copy.root)).config;
  }

  private async take(turn: Turn, copy: PrivateCopy, cases: readonly Case[]): Promise<void> {
    const { bench } = this;
    const { project } = bench.prepared;
    const remark = (text: string): void => cases.forEach((each) => (each.remark = text));
    const config = await this.readSettings(copy).catch(
      caught(InputError, ({ message }) => void remark(`its entries could not be read: ${message}`)),
    );
    if (isAuthors(turn)) {
      const taken = await takeTests(bench.prepared, [bench.tests, await copy.fingerprint()], config ?? project.config);
      bench.tests = taken.tree;
      if (taken.discarded.length > 0)
        remark(`the author's edits to ${listSome(taken.discarded)} were discarded, as they are not to tests`);
    }
    if (!config) return;
    const rulebooks = { given: project.bindings, left: resolveBindings(config, [bench.standard]) };
    if (isAuthors(turn)) bench.suites = { ...bench.suites, ...newSuites(project.config, config) };
    for (const each of cases) {
      if (isAuthors(turn)) Object.assign(each, authorsEntries(each, rulebooks));
      else each.counterexamples = challengersEntries(each, rulebooks);
    }
  }
}
