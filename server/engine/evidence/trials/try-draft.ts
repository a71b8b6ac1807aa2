import { InputError } from "@/server/platform/errors";
import type { Bindings } from "@/server/projects/config/bindings";
import type { ProjectConfig } from "@/server/projects/config/config";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import type { ProjectCommand } from "../evidence";
import { runProjectCommand } from "../implementation";
import { planCommands, type PlannedCommand } from "../probe-commands";
import { runChecks } from "../run-checks";
import { checksOn } from "./plan";
import { editOf, type CounterexampleResult, type Edit } from "./results";
import { testCodeOf } from "./test-code";
import { runWithTrials } from "./trials";

interface Draft {
  snapshot: SourceSnapshot;
  config: ProjectConfig;
  bindings: Bindings;
  provision: ProvisionRef;
  edit: Edit;
  report: (step: string) => void;
}

function buildsOf(config: ProjectConfig, root: string, files: readonly string[]): PlannedCommand[] {
  return planCommands(config, root, files).filter(({ purpose }) => purpose === "build");
}

/** The files that a counterexample may edit: source, and no test, manifest or standard. */
export function editableFiles(root: string, files: readonly string[], config: ProjectConfig): string[] {
  const isTestCode = testCodeOf(config, buildsOf(config, root, files), root);
  return files.filter((path) => !isTestCode(path));
}

/** Runs the provision's checks without the edit, then with it. Nothing enters a trail. */
export async function tryDraft({
  snapshot,
  config,
  bindings,
  provision,
  edit,
  report,
}: Draft): Promise<CounterexampleResult> {
  const copy = await snapshot.openCopy();
  const { files } = await copy.files();
  const planned = buildsOf(config, copy.root, files);
  const isTestCode = testCodeOf(config, planned, copy.root);
  const builds: ProjectCommand[] = [];
  for (const each of planned) {
    report("Building");
    const build = await runProjectCommand(copy, each);
    if (build.outcome !== "PASSED") throw new InputError(`Without the edit, \`${build.command}\` ${build.ending}.`);
    builds.push(build);
  }

  const bound = bindings.on(provision, "check").map((binding) => ({ binding, taint: null }));
  const challenge = { provision, index: 0, edit: editOf(edit), checks: checksOn(provision, bindings) };
  const { counterexamples } = await runWithTrials({
    ...{ snapshot, tree: snapshot.fingerprint, builds, signal: snapshot.signal },
    plan: { config, checks: [], challenges: [challenge], isTestCode },
    async runNormally(take) {
      report("Running the tests without the edit");
      for await (const results of runChecks(copy, bound, { select: true })) take(results);
    },
    listener: {
      trialsPlanned: () => Promise.resolve(report("Running the tests with the edit")),
      controls: () => Promise.resolve(),
      counterexample: () => Promise.resolve(),
    },
  });
  const [result] = counterexamples;
  if (!result) throw new Error("A counterexample has no result.");
  return result;
}
