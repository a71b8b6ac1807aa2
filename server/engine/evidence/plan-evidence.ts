import type { Bindings } from "@/server/projects/config/bindings";
import type { ProjectConfig } from "@/server/projects/config/config";
import type { Provision } from "@/server/standards/document";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { readAliases } from "./aliases";
import { inputsOf, type PathTest } from "./check-inputs";
import { planCommands, type PlannedCommand } from "./probe-commands";
import type { BoundCheck } from "./taint";
import { testCodeOf } from "./trials/test-code";

/** A compiler or Go's runner is handed the source along with the tests. */
const COMPILED = /\.(c|cc|cpp|cxx|h|hh|hpp|go|rs|java)$/;

export interface Subject {
  ref: ProvisionRef;
  provision: Provision;
}

/** How the source will be examined. Drawn up before the change, so that the change has no say in it. */
export interface EvidencePlan {
  config: ProjectConfig;
  bindings: Bindings;
  subjects: Subject[];
  commands: PlannedCommand[];
  checks: BoundCheck[];
  isTestCode: PathTest;
}

export async function planEvidence(
  copy: PrivateCopy,
  config: ProjectConfig,
  bindings: Bindings,
  subjects: Subject[],
): Promise<EvidencePlan> {
  const { files, links } = await copy.files();
  const commands = planCommands(config, copy.root, files);
  const namesOf = await readAliases(copy.root, links);
  const builds = commands.filter(({ purpose }) => purpose === "build");
  const buildCommands = builds.map(({ command }) => command);
  const isTestCode = testCodeOf(config, builds, copy.root);
  const examined = new Set(subjects.map(({ ref }) => refKey(ref)));
  const known = new Map<string, PathTest>();
  const checks = bindings.all
    .filter((binding) => binding.kind === "check")
    .filter(({ provisions }) => provisions.some((ref) => examined.has(refKey(ref))))
    .map((binding) => {
      const isNamed = inputsOf({ check: binding.entry, buildCommands, root: copy.root }, known);
      const isInput = (name: string): boolean => isNamed(name) && (!COMPILED.test(name) || isTestCode(name));
      return { binding, isInput: (path: string) => namesOf(path).some(isInput) };
    });
  return { config, bindings, subjects, commands, checks, isTestCode };
}
