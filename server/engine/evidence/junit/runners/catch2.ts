import { fullName } from "../../test-case";
import { DOUBTS, slashParents, type Runner } from "../runner";
import type { SuiteRun } from "../suite-run";
import type { ReportedCase } from "../xml";

const TEST_CASE = /\b\w*(?:TEST_CASE|SCENARIO)\w*\s*\(\s*(?:[\w:<>]+\s*,\s*)?"((?:[^"\\\n]|\\.)*)"/g;

/** A section is reported apart from its case, as `case/section`. Only the source tells it from a case with a slash. */
export function groupSections(cases: readonly ReportedCase[], run: SuiteRun, { everySlash = true } = {}): void {
  const slashed = cases.filter(({ name }) => name.includes("/"));
  if (slashed.length === 0) return;
  const sources = run.textsOf(/\.(c|h)(c|h|pp|xx|\+\+)?$|\.mm$/);
  const declared = new Set(sources.flatMap((text) => [...text.matchAll(TEST_CASE)].map(([, title]) => title)));
  const isDeclared = (name: string): boolean => declared.has(name.replace(/^Scenario: /, ""));
  const reported = new Set(cases.map(fullName));
  for (const each of slashed.filter(({ name }) => !isDeclared(name))) {
    const parents = slashParents(each.name);
    let first = parents.findLastIndex(isDeclared);
    if (first < 0) first = everySlash ? 0 : parents.findIndex((name) => reported.has(fullName({ ...each, name })));
    if (first >= 0) each.parents = parents.slice(first);
  }
}

export const catch2: Runner = {
  wrote: ({ cases, suites }) =>
    cases.some(({ classname }) => /(^|\.)global$/.test(classname)) ||
    suites.some(({ attributes }) => attributes.hostname === "tbd"),
  correct({ cases }, run) {
    groupSections(cases, run);
    // `[!shouldfail]` is reported in the same words.
    for (const each of cases) if (each.skip?.message.includes("!mayfail")) Object.assign(each, DOUBTS.expectedFailure);
  },
};
