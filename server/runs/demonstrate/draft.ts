import { z } from "zod";
import { attainmentSchema, taskSchema } from "@/server/audit/demonstration-events";
import { editSchema } from "@/server/engine/evidence/trials/results";
import { groupBy } from "@/server/platform/collections";
import { checkSchema, suiteCheckSchema, suiteSchema } from "@/server/projects/config/config";
import { appendItems, editSource } from "@/server/projects/config/config-file";
import { provisionRefSchema } from "@/server/standards/provision-ref";

const unscoped = { standard: true, revision: true, provisions: true } as const;

/** What is proposed for one provision, beside what the project has for it already. */
const caseSchema = z.object({
  provision: provisionRefSchema,
  checks: z.array(z.union([suiteCheckSchema.omit(unscoped), checkSchema.omit(unscoped)])),
  /** Why it does not apply. */
  waiver: z.string().nullable(),
  counterexamples: z.array(editSchema),
  /** The turns that it has had, or does not need. */
  had: z.array(taskSchema),
  /** What a reader or the next turn should know. */
  remark: z.string(),
  attainment: attainmentSchema.nullable(),
});
export type Case = z.infer<typeof caseSchema>;

/** All the work so far. Its entries are kept apart from `onus.json`, so that it outlives other edits of that file. */
export const draftSchema = z.object({
  /** Names the stored patch of tests and manifests. */
  testsDigest: z.string(),
  suites: z.record(z.string(), suiteSchema),
  cases: z.array(caseSchema),
});
export type Draft = z.infer<typeof draftSchema>;

export type Entries = Pick<Case, "provision" | "checks" | "waiver" | "counterexamples">;

function entriesOf({ provision, checks, waiver, counterexamples }: Entries): [list: string, entry: object][] {
  const [standard, name] = [provision.standard.id, provision.instanceId];
  const entries = (list: string, some: readonly object[]): [string, object][] =>
    some.map((entry) => [list, { standard, ...entry }]);
  const waivers = waiver === null ? [] : [{ provision: name, applicability: "NOT_APPLICABLE", reason: waiver }];
  return [
    ...entries("normative_applicability", waivers),
    ...entries(
      "normative_checks",
      checks.map((check) => ({ provisions: [name], ...check })),
    ),
    ...entries(
      "normative_counterexamples",
      counterexamples.map((edit) => ({ provision: name, ...edit })),
    ),
  ];
}

/** The project's `onus.json` with these suites and cases added, and nothing else changed. */
export function settingsWith(
  source: string,
  { suites, cases }: { suites: Draft["suites"]; cases: readonly Entries[] },
): string {
  let text = source;
  for (const [name, value] of Object.entries(suites)) text = editSource(text, { path: ["suites", name], value });
  for (const [list, entries] of groupBy(cases.flatMap(entriesOf), ([name]) => name))
    text = appendItems(
      text,
      [list],
      entries.map(([, entry]) => entry),
    );
  return text;
}
