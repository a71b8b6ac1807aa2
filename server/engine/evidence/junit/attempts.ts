import { groupBy } from "@/server/platform/collections";
import { fullName } from "../test-case";
import { DOUBTS } from "./runner";
import type { Report, ReportedCase } from "./xml";

/** For a runner that lists each attempt as a case: the attempts of each test that has several. */
export function attemptsIn({ cases }: Report): ReportedCase[][] {
  return [...groupBy(cases, fullName).values()].filter((attempts) => attempts.length > 1);
}

/** A test that both failed and passed shows neither. */
export function doubtMixedAttempts(report: Report): void {
  for (const attempts of attemptsIn(report)) {
    const results = new Set(attempts.map(({ result }) => result));
    if (results.has("passed") && results.has("failed"))
      for (const each of attempts) Object.assign(each, DOUBTS.retried);
  }
}
