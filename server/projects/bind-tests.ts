import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import type { Provision } from "@/server/standards/document";
import { refTo, type ProvisionRef } from "@/server/standards/provision-ref";
import type { BindingOf } from "./config/bindings";
import { isDecisive, suiteSchema, type Check, type ProjectConfig, type Suite, type SuiteCheck } from "./config/config";
import type { ConfigEdit } from "./config/config-file";
import { checkEntry } from "./config/entries";
import { resolveName } from "./config/resolve-name";
import type { LoadedProject } from "./load-project";
import { normativeProvision, suiteNamed } from "./suites/look-up";

export const suiteEditSchema = z.object({
  action: z.literal("suite"),
  name: z
    .string()
    .trim()
    .regex(/^[a-z][\w.-]*$/i, "must start with a letter, and hold no spaces"),
  suite: suiteSchema,
  /** The project's `sandbox.readable`, for tests that lie outside it. */
  readable: z.array(z.string()),
});

export const testsEditSchema = z.object({
  action: z.literal("tests"),
  suite: z.string(),
  standard: z.string(),
  instanceId: z.string(),
  /** Full names. */
  bind: z.array(z.string()).default([]),
  unbind: z.array(z.string()).default([]),
  /** Of the tests to bind. Left out, those that are bound stay as they are, and the others are not decisive. */
  decisive: z.boolean().optional(),
});
export type TestsEdit = z.infer<typeof testsEditSchema>;

export function editsForSuite(
  { name, suite, readable }: z.infer<typeof suiteEditSchema>,
  config: ProjectConfig,
): ConfigEdit[] {
  const same = readable.join("\n") === (config.sandbox?.readable ?? []).join("\n");
  return [
    { path: ["suites", name], value: suite },
    ...(same ? [] : [{ path: ["sandbox", "readable"], value: readable }]),
  ];
}

/** The provision's lines in `onus.json` that take tests from a suite. */
export function suiteChecksOn(
  { bindings, config }: LoadedProject,
  provision: ProvisionRef,
  suite: string,
): BindingOf<"check">[] {
  return bindings
    .on(provision, "check")
    .filter(({ entry, index }) => entry.suite === suite && config.normative_checks[index] === entry);
}

export function testsIn({ entry }: BindingOf<"check">): string[] {
  return entry.junit?.tests ?? [];
}

/** One of the provision's own lines, as it is to be. An index of -1 adds it. */
interface Line {
  index: number;
  tests: string[];
  decisive: boolean;
  before?: Check;
}

/** A line as the file has it. An id that Onus made up is left out. */
function shortFormOf(check: Check, name: string, suite: Suite): SuiteCheck {
  const { id, standard, revision, provisions, junit, enabled, control } = check;
  return {
    id: id.startsWith(`${name}: `) ? undefined : id,
    ...{ standard, revision, provisions, suite: name, tests: junit?.tests ?? [] },
    decisive: isDecisive(check) || undefined,
    enabled,
    control: control === suite.control ? undefined : control,
  };
}

/** A check of a suite stays one, so that it goes on following the suite's command. */
export function writtenCheck(check: Check, config: ProjectConfig): Omit<ConfigEdit, "path"> {
  if (check.suite === undefined) return { value: check };
  const suite = suiteNamed(config, check.suite);
  if (check.command !== suite.command || check.junit?.report !== suite.report)
    throw new InputError(`The command and the report are those of the suite ${check.suite}. Edit them there.`);
  return { value: shortFormOf(check, check.suite, suite), oneLine: true };
}

/** The names in a line that stand for other provisions, or for none. */
function otherNames(project: LoadedProject, { entry, index }: BindingOf<"check">, provision: Provision): string[] {
  const written = checkEntry(entry, index);
  return written.names.flatMap((name) => {
    const found = resolveName(project, written, name);
    return found.cause === undefined && found.provisions.includes(provision) ? [] : name.text;
  });
}

/** A provision that loses a test of a shared line leaves that line, so that the others keep the test. */
export function editsForTests(edit: TestsEdit, project: LoadedProject): ConfigEdit[] {
  const { standard, provision } = normativeProvision(project, edit.instanceId, edit.standard);
  const suite = suiteNamed(project.config, edit.suite);
  const checks = suiteChecksOn(project, refTo(standard, provision), edit.suite);
  const keptBy = (check: BindingOf<"check">): string[] => {
    const moves = edit.decisive !== undefined && edit.decisive !== isDecisive(check.entry);
    return testsIn(check).filter((test) => !edit.unbind.includes(test) && !(moves && edit.bind.includes(test)));
  };
  const isShared = (check: BindingOf<"check">): boolean => otherNames(project, check, provision).length > 0;
  const left = checks.filter((check) => isShared(check) && keptBy(check).length < testsIn(check).length);
  const lines = [...checks.filter((check) => !isShared(check)), ...left].map((check): Line => ({
    index: isShared(check) ? -1 : check.index,
    tests: keptBy(check),
    decisive: isDecisive(check.entry),
    before: check.entry,
  }));

  const bound = new Set(checks.flatMap(keptBy));
  const [added, decisive] = [[...new Set(edit.bind)].filter((test) => !bound.has(test)), edit.decisive ?? false];
  const home = lines.find((line) => line.decisive === decisive) ?? lines.find(({ tests }) => tests.length === 0);
  if (home && added.length > 0) Object.assign(home, { decisive, tests: [...home.tests, ...added] });
  else lines.push({ index: -1, tests: added, decisive });

  const isChanged = ({ index, tests, decisive, before }: Line): boolean =>
    index < 0 || !before
      ? tests.length > 0
      : decisive !== isDecisive(before) || !isDeepStrictEqual(tests, before.junit?.tests);
  const entryOf = ({ index, tests, decisive, before }: Line): SuiteCheck => ({
    ...(before && shortFormOf(before, edit.suite, suite)),
    ...(index < 0 && { id: undefined }),
    standard: standard.id,
    provisions: [provision.instanceId],
    suite: edit.suite,
    tests,
    decisive: decisive || undefined,
  });
  return [
    ...left.map((check) => ({
      path: ["normative_checks", check.index],
      value: { ...shortFormOf(check.entry, edit.suite, suite), provisions: otherNames(project, check, provision) },
      oneLine: true,
    })),
    ...lines
      .filter(isChanged)
      // From the end, so that a removal moves no entry that is still to be edited.
      .sort((a, b) => b.index - a.index)
      .map((line) => ({
        path: ["normative_checks", line.index],
        value: line.tests.length > 0 ? entryOf(line) : undefined,
        oneLine: true,
      })),
  ];
}
