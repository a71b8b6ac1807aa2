import { z } from "zod";
import { configSchema, suiteCheckSchema, type Check, type Suite, type SuiteCheck } from "./config";
import { withoutPin } from "./pin";

export function longForm(short: SuiteCheck, { report, ...suite }: Suite): Check {
  // It says how tests are bound, which is nothing to a check.
  delete suite.annotations;
  const { tests, decisive, id, ...rest } = short;
  return {
    id:
      id ??
      `${short.suite}: ${[short.standard, short.provisions.map(withoutPin).join(", ")].filter(Boolean).join(" ")}`,
    ...rest,
    ...suite,
    // A rig that must not run broken code is the suite's, so no check of it can turn the control back on.
    ...(short.control === false && { control: false }),
    junit: { report, tests },
    ...(decisive && { evidence: { semantics: "PASS_AND_FAIL_DECISIVE" } }),
  };
}

export function isShortCheck(entry: unknown): boolean {
  return (
    typeof entry === "object" && entry !== null && ("suite" in entry || ("tests" in entry && !("command" in entry)))
  );
}

const writtenSchema = z.looseObject({
  suites: configSchema.shape.suites,
  normative_checks: z.array(z.unknown()).default([]),
});

/** Writes each short check out in its place, so that the rest of Onus knows one form. */
export const expandedConfigSchema = writtenSchema
  .transform((written, context): unknown => {
    const suites = new Map(Object.entries(written.suites ?? {}));
    const uses = new Map<string, number>();
    const checks = written.normative_checks.map((entry, index) => {
      if (!isShortCheck(entry)) return entry;
      const at = ["normative_checks", index];
      const { data: short, error } = suiteCheckSchema.safeParse(entry);
      for (const issue of error?.issues ?? []) context.addIssue({ ...issue, path: [...at, ...issue.path] });
      if (!short) return entry;
      const suite = suites.get(short.suite);
      if (!suite) {
        context.addIssue({ code: "custom", path: [...at, "suite"], message: 'names no entry of "suites"' });
        return entry;
      }
      // One provision may have a line for its decisive tests and another for the rest.
      const check = longForm(short, suite);
      const use = (uses.get(check.id) ?? 0) + 1;
      uses.set(check.id, use);
      return use > 1 && short.id === undefined ? { ...check, id: `${check.id} (${use})` } : check;
    });
    return { ...written, normative_checks: checks };
  })
  .pipe(configSchema);
