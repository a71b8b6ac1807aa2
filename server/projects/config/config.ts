import { z } from "zod";
import { daySchema } from "./day";

export const CONFIG_FILE = "onus.json";
export const CORRECTIONS_FILE = "onus.corrections.json";
export const DEFAULT_CLOSURE_LIMITS = { max_group: 16, max_added: 24 };
export const MAX_COMMAND_SECONDS = 3600;
export const MAX_EDIT_CHARACTERS = 20_000;

const text = z.string().trim().min(1, "must not be empty");
const path = text.transform((value) => value.replaceAll("\\", "/").replace(/^\.\//, ""));

/** People write `"revision": 1`. A fraction is refused, since JSON reads 4.10 as 4.1. */
const name = z.preprocess(
  (value) => (Number.isInteger(value) ? String(value) : value),
  z.string({ error: (issue) => (typeof issue.input === "number" ? "must be in quotes" : undefined) }).pipe(text),
);

/** One value stands for a list of one. */
function list<T extends z.ZodType>(item: T): z.ZodPreprocess<z.ZodArray<T>> {
  return z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(item));
}

/** "not applicable" and "Not-Applicable" are NOT_APPLICABLE. */
function choice<const T extends readonly [string, ...string[]]>(
  values: T,
): z.ZodPreprocess<z.ZodEnum<z.util.ToEnum<T[number]>>> {
  const fold = (value: string): string =>
    value
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "_");
  return z.preprocess(
    (given) => values.find((value) => typeof given === "string" && fold(value) === fold(given)) ?? given,
    z.enum(values),
  );
}

/** Which standard an entry speaks of. */
const scope = { standard: name.optional(), revision: name.optional() };

/** The headings of a requirement list's columns, where Onus would not find them. */
export const columnsSchema = z.strictObject({ text: text.optional(), id: text.optional() });

export const boundStandardSchema = z.strictObject({
  id: name,
  revision: name,
  path: path.optional(),
  columns: columnsSchema.optional(),
  /** What annotations call it, where its path, its RFC number and its id do not tell. */
  cited_as: list(text).optional(),
});

export const declarationSchema = z
  .strictObject({
    ...scope,
    provision: name.optional(),
    section: name.optional(),
    applicability: choice(["APPLICABLE", "NOT_APPLICABLE"]),
    reason: z.string().trim().optional(),
  })
  .refine((entry) => (entry.provision === undefined) !== (entry.section === undefined), {
    error: 'needs either "provision" or "section", and not both',
  })
  .refine((entry) => entry.applicability === "APPLICABLE" || Boolean(entry.reason), {
    error: 'needs a "reason" why it is not applicable',
  });

export const checkSchema = z.strictObject({
  id: name,
  ...scope,
  provisions: list(name).refine((labels) => labels.length > 0, "must name a provision"),
  command: text,
  inputs: list(path).optional(),
  timeout_s: z.number().positive().max(MAX_COMMAND_SECONDS).optional(),
  evidence: z
    .strictObject({
      kind: text.optional(),
      success: choice(["exit_zero"]).optional(),
      semantics: choice(["PASS_ESTABLISHES_SATISFIED", "PASS_AND_FAIL_DECISIVE"]).optional(),
    })
    .optional(),
  junit: z
    .strictObject({ report: path, tests: list(text).refine((names) => names.length > 0, "must name a test") })
    .optional(),
  enabled: z.boolean().optional(),
  /** False for a test rig that must never run broken code. */
  control: z.boolean().optional(),
  /** Set on a check that the file writes in the short form. */
  suite: name.optional(),
});

/** A command that writes JUnit XML, named once for all the checks that use it. */
export const suiteSchema = z.strictObject({
  command: text,
  report: path,
  ...checkSchema.pick({ inputs: true, timeout_s: true, control: true }).shape,
  /** Whether test annotations bind its tests; a list names the files whose annotations do. */
  annotations: z.union([z.boolean(), list(path)]).optional(),
});

/** Files that hold annotations, as a `[[source]]` of Duvet's names them. */
export const annotatedSourceSchema = z.strictObject({
  pattern: path,
  type: choice(["implementation", "test", "exception", "todo"]).optional(),
  comment_style: z.strictObject({ meta: text, content: text }).optional(),
});

/** The short form of a check: tests of one of the project's `suites`, by their full names. */
export const suiteCheckSchema = z.strictObject({
  id: name.optional(),
  ...checkSchema.pick({ standard: true, revision: true, provisions: true, enabled: true, control: true }).shape,
  suite: name,
  tests: checkSchema.shape.junit.unwrap().shape.tests,
  decisive: z.boolean().optional(),
});

export const symbolSchema = z
  .strictObject({ ...scope, provision: name, files: list(path).optional(), symbol: text.optional() })
  .refine((entry) => Boolean(entry.files?.length || entry.symbol), { error: 'needs "files", "symbol" or both' });

/** A small edit that breaks one provision. Spaces count in `find` and `replace`. */
export const counterexampleSchema = z.strictObject({
  ...scope,
  provision: name,
  file: path,
  find: z.string().min(1, "must not be empty").max(MAX_EDIT_CHARACTERS),
  replace: z.string().max(MAX_EDIT_CHARACTERS),
  note: z.string().trim().optional(),
});

export const deviationTermsSchema = z.object({ reason: text, ticket: name.optional(), until: daySchema.optional() });

/** A provision that applies, and is known not to be met. `until` is its last day. */
export const deviationSchema = z.strictObject({ ...scope, provision: name, ...deviationTermsSchema.shape });

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  standards: z.array(boundStandardSchema).default([]),
  /** Left out, commands are probed; an empty list means that there are none. */
  build_commands: list(text).optional(),
  test_commands: list(text).optional(),
  normative_applicability: z.array(declarationSchema).default([]),
  suites: z.record(text, suiteSchema).optional(),
  normative_checks: z.array(checkSchema).default([]),
  normative_symbols: z.array(symbolSchema).default([]),
  normative_counterexamples: z.array(counterexampleSchema).optional(),
  normative_deviations: z.array(deviationSchema).optional(),
  annotations: z.strictObject({ sources: z.array(annotatedSourceSchema).optional() }).optional(),
  /** Whether a run also tries its passing checks on the source before the change. */
  compare_with_base: z.boolean().default(true),
  work_packages: z
    .record(z.string().regex(/^[^/]+\/WP\d+$/), z.strictObject({ ...scope, provisions: list(name) }), {
      error: ({ code }) => (code === "invalid_key" ? 'must be named like "my-mission/WP01"' : undefined),
    })
    .default({}),
  closure: z
    .strictObject({
      max_group: z.int().min(1).default(DEFAULT_CLOSURE_LIMITS.max_group),
      max_added: z.int().min(0).default(DEFAULT_CLOSURE_LIMITS.max_added),
    })
    .default(DEFAULT_CLOSURE_LIMITS),
  /** Git-ignored paths that commands need, beside the usual `node_modules` and `.venv`. */
  ignored_dependencies: list(path).default([]),
  /** What commands need beyond the private copy and the toolchains. */
  sandbox: z
    .strictObject({
      network: z.boolean().default(false),
      readable: list(text).default([]),
      env: list(text).default([]),
    })
    .optional(),
});

export type ProjectConfig = z.infer<typeof configSchema>;
export type BoundStandard = z.infer<typeof boundStandardSchema>;
export type Declaration = z.infer<typeof declarationSchema>;
export type Suite = z.infer<typeof suiteSchema>;
export type AnnotatedSource = z.infer<typeof annotatedSourceSchema>;
export type SuiteCheck = z.infer<typeof suiteCheckSchema>;
export type Check = z.infer<typeof checkSchema>;
export type SymbolBinding = z.infer<typeof symbolSchema>;
export type Counterexample = z.infer<typeof counterexampleSchema>;
export type Deviation = z.infer<typeof deviationSchema>;
export type DeviationTerms = z.infer<typeof deviationTermsSchema>;
export type ClosureLimits = ProjectConfig["closure"];

export function isDecisive(check: Check): boolean {
  return check.evidence?.semantics === "PASS_AND_FAIL_DECISIVE";
}

/** Whether annotations are rules. Otherwise they only show where the source quotes a provision. */
export function heedsAnnotations({ annotations, suites = {} }: ProjectConfig): boolean {
  return annotations !== undefined || Object.values(suites).some((suite) => suite.annotations);
}

/** The commands that can be evidence, with their inputs. */
export function checkCommandsOf({
  normative_checks,
  suites = {},
}: ProjectConfig): Pick<Check, "command" | "inputs" | "junit">[] {
  return [...normative_checks, ...Object.values(suites).filter(({ annotations }) => annotations)];
}

export function packageKey(slug: string, wp: string): string {
  return `${slug}/${wp}`;
}
