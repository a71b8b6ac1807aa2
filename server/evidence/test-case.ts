/** Worst first. `flaky` passed only on a retry. */
export const CASE_RESULTS = ["failed", "errored", "flaky", "skipped", "passed"] as const;
export type CaseResult = (typeof CASE_RESULTS)[number];

export interface TestCase {
  name: string;
  /** Its file, package or class. Node's runner gives none. */
  place: string | null;
  /** Outermost first. */
  suites: string[];
  /** A name that holds brackets or slashes is then only a sentence. */
  titled: boolean;
  /** Stands for a file, package or class whose tests never ran. */
  crash: boolean;
  result: CaseResult;
}

export const GO_TEST = /^(Test|Fuzz|Example|Benchmark)[\p{L}\p{N}_]*(\/|$)/u;

/** What tells a case from every other that its report tells it from. */
export function fullName({ name, place, suites }: Pick<TestCase, "name" | "place" | "suites">): string {
  return [...(place === null ? suites : place === name ? [] : [place]), name].filter(Boolean).join(" > ");
}
