import { isDeepStrictEqual } from "node:util";
import { checksOn } from "@/server/engine/evidence/trials/plan";
import { editOf } from "@/server/engine/evidence/trials/results";
import { isSameEdit } from "@/server/engine/verdict/weakenings";
import { groupBy, uniqueBy } from "@/server/platform/collections";
import type { Bindings } from "@/server/projects/config/bindings";
import { isDecisive, type Check, type ProjectConfig } from "@/server/projects/config/config";
import type { Case, Draft } from "./draft";

// A turn may leave anything in its `onus.json`. Only additions are taken, for its own provisions and in its own role.

const MOST_COUNTEREXAMPLES = 12;

export interface Rulebooks {
  /** The project's own. */
  given: Bindings;
  /** As the turn left them. */
  left: Bindings;
}

function suiteChecks(now: readonly Check[], old: readonly Check[]): Case["checks"] {
  return [...groupBy(now, ({ suite }) => suite)].flatMap(([suite, checks]) => {
    const testsOf = (some: readonly Check[]): string[] =>
      some.flatMap((check) => (check.suite === suite ? (check.junit?.tests ?? []) : []));
    const bound = new Set(testsOf(old));
    const tests = [...new Set(testsOf(checks))].filter((test) => !bound.has(test));
    return suite && tests.length > 0 ? [{ suite, tests, ...(checks.some(isDecisive) && { decisive: true }) }] : [];
  });
}

/** A check's control is never the author's to turn off. */
function commandChecks({ provision }: Case, now: readonly Check[], old: readonly Check[]): Case["checks"] {
  const isOld = ({ command, junit }: Check): boolean =>
    old.some((each) => each.command === command && isDeepStrictEqual(each.junit, junit));
  return now
    .filter((check) => !check.suite && !isOld(check))
    .map(({ command, inputs, timeout_s, evidence, junit }, index) => ({
      id: `${provision.standard.id} ${provision.label}, check ${old.length + index + 1}`,
      ...{ command, inputs, timeout_s, evidence, junit },
    }));
}

export function authorsEntries(subject: Case, { given, left }: Rulebooks): Pick<Case, "checks" | "waiver"> {
  const { provision } = subject;
  const [old, now] = [checksOn(provision, given), checksOn(provision, left)];
  const checks = [...suiteChecks(now, old), ...commandChecks(subject, now, old)];
  const waiver = left.on(provision, "declaration").find(({ entry }) => entry.applicability === "NOT_APPLICABLE");
  // What a person has declared or bound, or the author has a test for, applies.
  const applies = checks.length + old.length + given.on(provision, "declaration").length > 0;
  return { checks, waiver: applies ? null : (waiver?.entry.reason ?? null) };
}

export function challengersEntries(
  { provision, counterexamples }: Case,
  { given, left }: Rulebooks,
): Case["counterexamples"] {
  const stored = given.on(provision, "counterexample");
  const written = left.on(provision, "counterexample").map(({ entry }) => editOf(entry));
  return uniqueBy([...counterexamples, ...written], ({ file, find, replace }) => [file, find, replace].join("\0"))
    .filter((edit) => !stored.some(({ entry }) => isSameEdit(entry, edit)))
    .slice(0, MOST_COUNTEREXAMPLES);
}

/** The suites that the project lacks. */
export function newSuites(given: ProjectConfig, left: Pick<ProjectConfig, "suites">): Draft["suites"] {
  const added = Object.entries(left.suites ?? {}).filter(([name]) => !Object.hasOwn(given.suites ?? {}, name));
  return Object.fromEntries(
    added.map(([name, { command, report, inputs, timeout_s }]) => [name, { command, report, inputs, timeout_s }]),
  );
}
