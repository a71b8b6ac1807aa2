const SECOND = {
  tests: "tests/{backup,eval-tasks,examples,faults,kills,reviews,server,workers}.test.ts",
  specs: "e2e/{matrix,setup,standards,tests}.spec.ts",
};

/** `TEST_PART` is 1 or 2 where `.ci/run` runs the tests in two parts. Unset, every file runs. */
export function partOf(kind: keyof typeof SECOND): { only?: string[]; without: string[] } {
  if (process.env.TEST_PART === "2") return { only: [SECOND[kind]], without: [] };
  return { without: process.env.TEST_PART === "1" ? [SECOND[kind]] : [] };
}
