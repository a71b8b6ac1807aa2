/** Worst first. `flaky` passed only on a retry. */
export const CASE_RESULTS = ["failed", "errored", "flaky", "skipped", "passed"] as const;
export type CaseResult = (typeof CASE_RESULTS)[number];

export interface TestCase {
  name: string;
  /** Its file, package or class. Node's runner gives none. */
  place: string | null;
  /** Outermost first. */
  suites: string[];
  /** The tests of which it is a parameter set, a subtest or a section. Outermost first. */
  parents: string[];
  /** The source names of its declaration and of what encloses that. Set only where a binding goes by one. */
  sourceNames?: string[];
  /** Stands for a file, package or class whose tests never ran. */
  crash: boolean;
  result: CaseResult;
  /** Why it establishes nothing, where the result alone does not say. Completes "the test …": "timed out". */
  doubt?: string;
  /** It was reported as a pass, and is doubted for something outside it. */
  passedItself?: boolean;
  /** It was cut off by a crash or a hang, which may be another test's. */
  unfinished?: boolean;
  /** What the runner said of its failure. */
  message?: string;
}

/** What tells a case from every other that its report tells it from. */
export function fullName({ name, place, suites }: Pick<TestCase, "name" | "place" | "suites">): string {
  return [...(place === null ? suites : place === name ? [] : [place]), name].filter(Boolean).join(" > ");
}
