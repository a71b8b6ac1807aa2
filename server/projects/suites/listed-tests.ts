import { z } from "zod";
import { CASE_RESULTS, fullName, type TestCase } from "@/server/engine/evidence/test-case";

/** Something that a binding can name: a case, or a test with all its parameter sets. */
export const listedTestSchema = z.object({
  /** The full name. */
  id: z.string(),
  /** Without its file, class or suites. */
  name: z.string(),
  cases: z.number().int(),
  /** The worst of its cases. */
  result: z.enum(CASE_RESULTS),
  /** The full name of the test whose parameter set or subtest it is. */
  parent: z.string().nullable(),
});
export type ListedTest = z.infer<typeof listedTestSchema>;

export function listTests(cases: readonly TestCase[]): ListedTest[] {
  const tests = new Map<string, ListedTest>();
  for (const each of cases.filter(({ crash, name }) => !crash && name !== "")) {
    let parent: string | null = null;
    for (const name of [...each.parents, each.name]) {
      const id = fullName({ ...each, name });
      const before = tests.get(id);
      const result = CASE_RESULTS.find((worst) => worst === each.result || worst === before?.result) ?? each.result;
      tests.set(id, { id, name, cases: (before?.cases ?? 0) + 1, result, parent });
      parent = id;
    }
  }
  return [...tests.values()];
}
