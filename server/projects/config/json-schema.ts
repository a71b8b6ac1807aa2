import { z } from "zod";
import { checkSchema, configSchema, suiteCheckSchema } from "./config";

export const SCHEMA_FILE = "onus.schema.json";

/** By key, or by `parent.key` where a key means several things. */
const DESCRIPTIONS: Record<string, string> = {
  $schema: "Where editors find this schema.",
  standards: "The standards that this project must meet.",
  "standards.id": "The name that the standard is stored under.",
  "standards.revision": "The revision that is bound.",
  path: "The standard's file or folder, from the project's root. It is stored on first use.",
  columns: "For a requirement list at that path: the columns to read, where Onus would not find them.",
  "columns.text": "The heading of the column that holds the requirements.",
  "columns.id": "The heading of the column that holds their ids.",
  cited_as: "The URLs or paths by which annotations cite it, where its path, RFC number and id do not tell.",
  build_commands: "Run in bash before the checks. Left out, they are probed, unless test_commands is given.",
  test_commands: "Run in bash after a change. Left out, npm, make, cargo, go and pytest are probed.",
  normative_applicability: "Which provisions and sections apply to this project, and which do not.",
  standard: "The id of the standard that this entry is for. Under another, it binds nothing.",
  revision: "The revision that this entry is for. Under another, it binds nothing.",
  provision: 'A label, such as "Rule 4.2.1-1". With "@" and a digest, it binds only while it has the same words.',
  section:
    'A section\'s number, for its subsections too. With "@" and a digest, it binds only while it has the same words.',
  applicability: "Whether the code must meet it. NOT_APPLICABLE needs a reason.",
  reason: "Why. It is quoted in the trail of each run that it decides.",
  suites: "Commands that write JUnit XML, by the names that checks use for them.",
  "suites.annotations":
    "Whether test annotations bind its tests. A list names the files or folders whose annotations do.",
  annotations:
    "Where annotations are read. With this key, an exception is a deviation even if no suite takes annotations.",
  sources: "The files to read; by default, all source. Where several patterns match a file, the last decides.",
  pattern: "A glob, from the project's root.",
  type: "The type of an annotation that gives none; implementation by default.",
  comment_style: "The marks that start an annotation's lines. By default, all the usual ones are read.",
  meta: 'What starts the line of a target or a field, such as "//=".',
  content: 'What starts a line of the quotation, such as "//#".',
  normative_checks: "Commands and tests whose passing shows that provisions are met.",
  id: "A name of your choice, unique among the checks.",
  provisions: 'Labels. One with "@" and a digest binds only while it has the same words.',
  "work_packages.provisions": 'Labels or sections. One with "@" and a digest binds only while it has the same words.',
  command: "Run in bash, from the root of a private copy of the project.",
  inputs: 'Paths or globs that a change must not touch, in place of "every test file".',
  timeout_s: "Seconds until the command is stopped; 600 by default.",
  evidence: "What the outcome proves.",
  kind: "A word of your own for this kind of check.",
  success: "How a pass is told.",
  semantics: "By default a failure proves nothing. Under PASS_AND_FAIL_DECISIVE it is a violation.",
  junit: "Test cases that decide in place of the exit code.",
  report: "The JUnit XML that the command writes.",
  tests: "The names of the cases that must pass.",
  suite: "The name of one of the suites.",
  decisive: "Whether a failure is a violation.",
  enabled: "False leaves the check out.",
  control: "False for a test rig that must never run broken code. Its checks then count without being seen to fail.",
  normative_counterexamples: "Small edits that each break a provision. Its checks must fail on every one.",
  file: "The source file to edit, from the project's root.",
  find: "Text that occurs exactly once in that file.",
  replace: "What to put in its place.",
  note: "What the edit breaks, in your words.",
  normative_deviations: "Provisions that apply, and are known not to be met.",
  ticket: "Where the work to meet it is tracked.",
  until: 'Its last day, such as "2027-06-30". After that, the gate fails.',
  normative_symbols: "Where the source holds a value that a provision fixes.",
  files: "Paths or globs in which to look.",
  symbol: "The name of the variable, constant or field.",
  compare_with_base: "Whether a run also tries its passing checks on the source before the change.",
  work_packages: 'What the review of each work package judges, by "<mission>/WP01".',
  closure: "Limits on the provisions that a document's structure adds to those that a request cites.",
  max_group: "The most members of one list or table.",
  max_added: "The most provisions added in all.",
  ignored_dependencies: "Git-ignored paths that commands need, beside node_modules, .venv, venv and vendor.",
  sandbox: "What commands need beyond the private copy and the toolchains.",
  network: "Whether commands may use the network.",
  readable: "Paths outside the project that commands may read.",
  env: "Names of environment variables to pass on.",
};

type Schema = z.core.JSONSchema.BaseSchema;

/** Describes each key, and lets one text stand for a list of one, as the parser does. */
function annotate(schema: unknown, parent: string): void {
  if (typeof schema !== "object" || schema === null) return;
  const { properties = {}, items, additionalProperties, anyOf = [] } = schema as Schema;
  for (const inner of [items, additionalProperties, ...anyOf]) annotate(inner, parent);
  for (const [key, property] of Object.entries(properties)) {
    if (typeof property !== "object") continue;
    annotate(property, key);
    const isListOfTexts = (property.items as Schema | undefined)?.type === "string";
    const description = DESCRIPTIONS[`${parent}.${key}`] ?? DESCRIPTIONS[key];
    Object.assign(property, { description }, isListOfTexts && { type: ["array", "string"] });
  }
}

/** `onus.json` for editors. Only Onus can tell whether a label names a provision. */
export function configJsonSchema(): object {
  const written = configSchema.extend({
    normative_checks: z.array(z.union([checkSchema.omit({ suite: true }), suiteCheckSchema])).default([]),
  });
  const schema = z.toJSONSchema(written, { target: "draft-7", io: "input" });
  annotate(schema, "");
  // VS Code reads the last two.
  return { ...schema, title: "onus.json", allowComments: true, allowTrailingCommas: true };
}
