import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { refTo, type ProvisionRef } from "@/server/standards/provision-ref";
import type { BindingOf, Bindings } from "./config/bindings";
import { suiteSchema, type ProjectConfig, type SuiteCheck } from "./config/config";
import type { ConfigEdit } from "./config/config-file";
import type { LoadedProject } from "./load-project";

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
  /** Each replaces what the suite had for its provision. No tests unbinds it. */
  picks: z.array(z.object({ instanceId: z.string(), tests: z.array(z.string()), decisive: z.boolean() })).max(2000),
});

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

/** The line that the Tests screen edits. Any other check on the provision is left as it is. */
export function pickedCheck(
  bindings: Bindings,
  provision: ProvisionRef,
  suite: string,
): BindingOf<"check"> | undefined {
  return bindings.on(provision, "check").find(({ entry }) => entry.suite === suite && entry.provisions.length === 1);
}

export function editsForTests(
  edit: z.infer<typeof testsEditSchema>,
  { standards, bindings, config }: LoadedProject,
): ConfigEdit[] {
  const standard = standards.find(({ id }) => id === edit.standard);
  if (!standard) throw new InputError(`The project binds no standard ${edit.standard}.`, "NOT_FOUND");
  const picks = new Map(edit.picks.map((pick) => [pick.instanceId, pick]));
  const edits = [...picks.values()].flatMap(({ instanceId, tests, decisive }) => {
    const provision = standard.provision(instanceId);
    if (!provision?.modality) throw new InputError(`${standard.name} has no normative ${instanceId}.`, "NOT_FOUND");
    const before = pickedCheck(bindings, refTo(standard, provision), edit.suite);
    if (!before && tests.length === 0) return [];
    const value: SuiteCheck = {
      id: before?.entry.id.startsWith(`${edit.suite}: `) ? undefined : before?.entry.id,
      standard: standard.id,
      revision: before?.entry.revision,
      provisions: [instanceId],
      suite: edit.suite,
      tests: [...new Set(tests)],
      decisive: decisive || undefined,
      control: before?.entry.control === config.suites?.[edit.suite]?.control ? undefined : before?.entry.control,
    };
    return [{ index: before?.index ?? -1, value: tests.length > 0 ? value : undefined }];
  });
  // From the end, so that a removal moves no entry that is still to be edited.
  return edits
    .sort((a, b) => b.index - a.index)
    .map(({ index, value }) => ({ path: ["normative_checks", index], value, oneLine: true }));
}
