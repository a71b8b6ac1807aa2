import type { FileChange } from "@/server/platform/git/file-change";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import type { CheckResult, GatheredEvidence, PredicateResult, ProjectCommand } from "./evidence";
import { runCommands } from "./implementation";
import type { EvidencePlan } from "./plan-evidence";
import { runChecks } from "./run-checks";
import { sourceChange } from "./source-change";
import { taintOf, type SuspectEdits } from "./taint";
import type { TrialPlan } from "./trials/plan";
import { runWithTrials, type TrialListener } from "./trials/trials";

/** Told of each piece of evidence as it comes in. */
export interface EvidenceListener extends TrialListener {
  predicates(results: PredicateResult[]): Promise<void>;
  command(result: ProjectCommand): Promise<void>;
  checks(results: CheckResult[]): Promise<void>;
}

const ignore = (): Promise<void> => Promise.resolve();
export const UNHEARD: EvidenceListener = {
  ...{ predicates: ignore, command: ignore, checks: ignore },
  ...{ trialsPlanned: ignore, controls: ignore, counterexample: ignore },
};

export interface GatherOptions {
  snapshot: SourceSnapshot;
  /** Holds `tree`. */
  copy: PrivateCopy;
  tree: string;
  plan: EvidencePlan;
  trials: Pick<TrialPlan, "checks" | "challenges">;
  /** How the tree differs from the one before the change. */
  changes: readonly FileChange[];
  suspect: SuspectEdits;
  /** Runs only the bound tests of a suite, where its runner can be told which. */
  select: boolean;
  /** Runs the project's own tests too. */
  validate: boolean;
  listener: EvidenceListener;
}

async function readSource({ snapshot, copy, plan, changes }: GatherOptions): Promise<PredicateResult[]> {
  const queries = plan.subjects.flatMap(({ ref, provision }) => {
    const symbols = plan.bindings.on(ref, "symbol").map(({ entry }) => entry);
    return (symbols.length > 0 ? symbols : [undefined]).map((binding) => ({ ref, provision, binding }));
  });
  if (queries.length === 0) return [];
  const { evaluatePredicates } = await import("./predicates/evaluate");
  const submodules = (await copy.missing.emptySubmodules()).map((path) => ({ path }));
  const tree = {
    root: copy.root,
    ...(await copy.files()),
    emptySubmodules: copy.subfolder.own(submodules).map(({ path }) => path),
    change: sourceChange(copy.store, copy.subfolder.own(changes)),
  };
  const findings = await evaluatePredicates(tree, queries, snapshot.signal);
  return queries.flatMap(({ ref }, index) => (findings[index] ? [{ provision: ref, finding: findings[index] }] : []));
}

/** Examines one tree. */
export async function gatherEvidence(options: GatherOptions): Promise<GatheredEvidence> {
  const { snapshot, copy, tree, plan, suspect, select, validate, listener } = options;
  const commands: ProjectCommand[] = [];
  const run = async (purpose: ProjectCommand["purpose"]): Promise<void> => {
    if (commands.some(({ outcome }) => outcome !== "PASSED")) return;
    const planned = plan.commands.filter((each) => each.purpose === purpose);
    commands.push(...(await runCommands(copy, planned, (result) => listener.command(result))));
  };

  // In this order, the source is read before any code runs, and the checks run before any test that the change wrote.
  const predicates = await readSource(options);
  await listener.predicates(predicates);
  const planned = plan.checks.map((check) => {
    const taint = taintOf(check, suspect);
    // A person accepts files of the change, whose paths are the repository's.
    return {
      binding: check.binding,
      taint: taint && { ...taint, files: taint.files.map((path) => copy.subfolder.inRepository(path)) },
    };
  });
  if (validate || planned.length > 0) await run("build");
  const checks: CheckResult[] = [];
  const sound = new Set(planned.filter(({ taint }) => !taint).map(({ binding }) => binding.entry));
  const trials = await runWithTrials({
    ...{ snapshot, tree, listener, signal: snapshot.signal },
    plan: { ...plan, ...options.trials, checks: options.trials.checks.filter((check) => sound.has(check)) },
    builds: commands.filter(({ outcome }) => outcome === "PASSED"),
    async runNormally(take) {
      for await (const results of runChecks(copy, planned, { select })) {
        take(results);
        checks.push(...results);
        await listener.checks(results);
      }
      if (validate) await run("test");
    },
  });
  return { predicates, checks, ...trials, commands };
}
