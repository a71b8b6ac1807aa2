import type { FileChange } from "@/server/platform/git/file-change";
import type { Bindings } from "@/server/projects/config/bindings";
import type { ProjectConfig } from "@/server/projects/config/config";
import type { Provision } from "@/server/standards/document";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import { readAliases } from "./aliases";
import { assessImplementation } from "./assess-implementation";
import { inputsOf, type PathTest } from "./check-inputs";
import { filesThatMayExit } from "./early-exit";
import type { CheckResult, GatheredEvidence, PredicateResult, ProjectCommand } from "./evidence";
import { runProjectCommand } from "./implementation";
import { planCommands, type PlannedCommand } from "./probe-commands";
import { runChecks, type PlannedCheck } from "./run-checks";
import { sourceChange } from "./source-change";
import { isAccepted, taintOf, type Acceptance, type BoundCheck } from "./taint";
import { challengesTo, checksOn, type TrialPlan } from "./trials/plan";
import { testCodeOf } from "./trials/test-code";
import { runWithTrials, type TrialListener } from "./trials/trials";

export interface Subject {
  ref: ProvisionRef;
  provision: Provision;
}

/** How the source will be examined. Drawn up before the change, so that the change has no say in it. */
export interface EvidencePlan {
  subjects: Subject[];
  bindings: Bindings;
  commands: PlannedCommand[];
  checks: BoundCheck[];
  trials: TrialPlan;
  accepted: readonly Acceptance[];
  /** For a gate: the base's tree, and how the source differs from it. That can taint a check as a change does. */
  since?: { tree: string; changes: readonly FileChange[] };
}

/** `judged` are those of the subjects that the verdict is on. The others are only watched for a violation. */
export async function planEvidence(
  copy: PrivateCopy,
  config: ProjectConfig,
  bindings: Bindings,
  { subjects, judged }: { subjects: Subject[]; judged: readonly ProvisionRef[] },
  accepted: readonly Acceptance[] = [],
): Promise<EvidencePlan> {
  const { files, links } = await copy.files();
  const commands = planCommands(config, copy.root, files);
  const namesOf = await readAliases(copy.root, links);
  const builds = commands.filter(({ purpose }) => purpose === "build");
  const buildCommands = builds.map(({ command }) => command);
  const examined = new Set(subjects.map(({ ref }) => refKey(ref)));
  const known = new Map<string, PathTest>();
  const checks = bindings.all
    .filter((binding) => binding.kind === "check")
    .filter(({ provisions }) => provisions.some((ref) => examined.has(refKey(ref))))
    .map((binding) => {
      const isInput = inputsOf({ check: binding.entry, buildCommands, root: copy.root }, known);
      return { binding, isInput: (path: string) => namesOf(path).some(isInput) };
    });
  const trials = {
    config,
    checks: [...new Set(judged.flatMap((ref) => checksOn(ref, bindings)))],
    challenges: challengesTo(judged, bindings),
    isTestCode: testCodeOf(config, builds, copy.root),
  };
  return { subjects, bindings, commands, checks, trials, accepted };
}

/** Told of each piece of evidence as it comes in. */
export interface EvidenceListener extends TrialListener {
  predicates(results: PredicateResult[]): Promise<void>;
  command(result: ProjectCommand): Promise<void>;
  checks(results: CheckResult[]): Promise<void>;
}

async function readSource(
  copy: PrivateCopy,
  { subjects, bindings }: EvidencePlan,
  changes: readonly FileChange[],
  signal: AbortSignal,
): Promise<PredicateResult[]> {
  const queries = subjects.flatMap(({ ref, provision }) => {
    const symbols = bindings.on(ref, "symbol").map(({ entry }) => entry);
    return (symbols.length > 0 ? symbols : [undefined]).map((binding) => ({ ref, provision, binding }));
  });
  if (queries.length === 0) return [];
  const { evaluatePredicates } = await import("./predicates/evaluate");
  const tree = {
    root: copy.root,
    ...(await copy.files()),
    emptySubmodules: await copy.missing.emptySubmodules(),
    change: sourceChange(copy.store, changes),
  };
  const findings = await evaluatePredicates(tree, queries, signal);
  return queries.flatMap(({ ref }, index) => (findings[index] ? [{ provision: ref, finding: findings[index] }] : []));
}

interface GatherOptions {
  snapshot: SourceSnapshot;
  copy: PrivateCopy;
  plan: EvidencePlan;
  fingerprint: string;
  changes: readonly FileChange[];
  listener: EvidenceListener;
  signal: AbortSignal;
}

async function taintChecks(
  { copy, plan, fingerprint, changes }: GatherOptions,
  escapingLinks: string[],
): Promise<PlannedCheck[]> {
  if (plan.checks.length === 0) return [];
  const changedPaths = changes.filter((change) => !isAccepted(change, plan.accepted)).map(({ path }) => path);
  const exiting = await filesThatMayExit(copy.store, [plan.since?.tree ?? copy.original, fingerprint], changes);
  const edits = { changedPaths, escapingLinks, mayExit: exiting.filter((path) => changedPaths.includes(path)) };
  return plan.checks.map((check) => ({ binding: check.binding, taint: taintOf(check, edits) }));
}

/** Examines the source that the copy holds now. */
export async function gatherEvidence(options: GatherOptions): Promise<GatheredEvidence> {
  const { snapshot, copy, plan, fingerprint, changes, listener, signal } = options;
  const changedPaths = changes.map(({ path }) => path);
  const suspect = plan.since?.changes ?? changes;
  const escapingLinks = await copy.escapingLinks(suspect);
  const changed = changes.length > 0;
  const commands: ProjectCommand[] = [];
  const runCommands = async (purpose: PlannedCommand["purpose"]): Promise<void> => {
    for (const planned of plan.commands.filter((each) => each.purpose === purpose)) {
      if (commands.some(({ outcome }) => outcome !== "PASSED")) return;
      const result = await runProjectCommand(copy, planned);
      commands.push(result);
      await listener.command(result);
    }
  };

  // In this order, the source is read before any code runs, and the checks run before any test that the change wrote.
  const predicates = await readSource(copy, plan, suspect, signal);
  await listener.predicates(predicates);
  const planned = await taintChecks({ ...options, changes: suspect }, escapingLinks);
  if (changed || plan.checks.length > 0) await runCommands("build");
  const checks: CheckResult[] = [];
  const tainted = new Set(planned.filter(({ taint }) => taint).map(({ binding }) => binding.entry));
  const trials = await runWithTrials({
    ...{ snapshot, tree: fingerprint, listener, signal },
    plan: { ...plan.trials, checks: plan.trials.checks.filter((check) => !tainted.has(check)) },
    builds: commands.filter(({ outcome }) => outcome === "PASSED"),
    async runNormally(take) {
      for await (const results of runChecks(copy, planned)) {
        take(results);
        checks.push(...results);
        await listener.checks(results);
      }
      if (changed) await runCommands("test");
    },
  });
  return {
    predicates,
    checks,
    ...trials,
    commands,
    implementation: assessImplementation({ changedPaths, escapingLinks, commands }),
  };
}
