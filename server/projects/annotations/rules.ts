import picomatch from "picomatch";
import { groupBy } from "@/server/platform/collections";
import { digestOf } from "@/server/platform/digest";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import { Bindings, NOT_LISTED, type Binding, type BindingProblem } from "../config/bindings";
import type { ProjectConfig, Suite } from "../config/config";
import { longForm } from "../config/suite-checks";
import { isRule, type Annotation } from "./annotation";
import { problemOf, type Citations } from "./citations";

/** Tells which of several suites runs a file, where none of them names it. */
const RUNNERS: [file: RegExp, command: RegExp][] = [
  [/\.py$/, /\b(py\.?test|python[\d.]*|tox|nox)\b/],
  [/\.go$/, /\b(go|gotestsum)\b/],
  [/\.rs$/, /\bcargo\b/],
  [/\.java$/, /\b(mvnw?|gradlew?)\b/],
  [/\.[cm]?[jt]sx?$/, /\b(node|np[mx]|pnpm|yarn|tsx|vitest|jest|mocha)\b/],
  [/\.(c|cc|cpp|cxx)$/, /\bctest\b|--gtest/],
];

type NamedSuite = [name: string, suite: Suite];

/** The suites that may run the tests of a file. */
function suitesFor(file: string, { suites = {} }: ProjectConfig): NamedSuite[] {
  const all = Object.entries(suites);
  const naming = all.filter(
    ([, { annotations }]) =>
      Array.isArray(annotations) &&
      annotations.some((path) => picomatch.isMatch(file, [path, `${path.replace(/\/$/, "")}/**`], { dot: true })),
  );
  if (naming.length > 0) return naming;
  const open = all.filter(([, { annotations }]) => annotations === true);
  const [, runner] = RUNNERS.find(([pattern]) => pattern.test(file)) ?? [];
  const fitting = open.filter(([, { command }]) => runner?.test(command));
  return fitting.length > 0 ? fitting : open;
}

interface AnnotatedTest {
  provision: ProvisionRef;
  suite: NamedSuite;
  test: string;
  annotation: Annotation;
}

/** One check for each provision and suite, like a line of `onus.json`. */
function checksOf(tests: readonly AnnotatedTest[]): Binding[] {
  return [...groupBy(tests, ({ provision, suite }) => `${refKey(provision)} ${suite[0]}`).values()].flatMap((alike) => {
    if (!alike[0]) return [];
    const {
      provision,
      suite: [name, suite],
      annotation: { file, line },
    } = alike[0];
    const { standard, instanceId } = provision;
    const short = {
      id: `${name}: annotations of ${standard.id} ${instanceId}`,
      standard: standard.id,
      provisions: [instanceId],
      suite: name,
      tests: [...new Set(alike.map(({ test }) => test))].sort(),
    };
    const entry = longForm(short, suite);
    return { kind: "check", entry, index: NOT_LISTED, provisions: [provision], annotation: { file, line } };
  });
}

function deviationOf(provision: ProvisionRef, { file, line, reason, ticket }: Annotation): Binding {
  const terms = { reason: reason ?? `${file} makes an exception, and gives no reason`, ticket };
  const entry = { standard: provision.standard.id, provision: provision.instanceId, ...terms };
  return { kind: "deviation", entry, index: NOT_LISTED, provisions: [provision], annotation: { file, line } };
}

export interface AnnotatedRules {
  /** Those of `onus.json`, and then those of the annotations. */
  bindings: Bindings;
  /** Of what the annotations add, whatever lines they are on. Null where they add nothing. */
  digest: string | null;
}

/** A test annotation or an exception that binds nothing was meant to count, so it holds back a verdict as an entry would. */
export function withAnnotatedRules(written: Bindings, config: ProjectConfig, citations: Citations): AnnotatedRules {
  const problems = [...citations.problems];
  const [tests, deviations] = [new Array<AnnotatedTest>(), new Array<Binding>()];
  const isWaived = (provision: ProvisionRef): boolean =>
    written.on(provision, "declaration").some(({ entry }) => entry.applicability === "NOT_APPLICABLE");
  for (const { annotation, provisions: quoted } of citations.cited) {
    const { type, file, test } = annotation;
    // Duvet has no other way than an exception to say that a provision does not apply.
    const provisions = quoted.filter((each) => !isWaived(each));
    if (type === "exception") deviations.push(...provisions.map((each) => deviationOf(each, annotation)));
    const [suite, rival] = type === "test" && provisions.length > 0 ? suitesFor(file, config) : [];
    if (!suite) continue;
    if (!test) problems.push(problemOf(annotation, "stands on no test that Onus can find; move it above or into one"));
    else if (rival)
      problems.push(
        problemOf(
          annotation,
          `could be for the suite ${suite[0]} or ${rival[0]}; list each suite's files under its "annotations"`,
        ),
      );
    else tests.push(...provisions.map((provision) => ({ provision, suite, test, annotation })));
  }
  const omissions = problems
    .filter((each) => isRule(each) && (each.type !== "test" || suitesFor(each.file, config).length > 0))
    .map(({ type, file, line, message }): BindingProblem => ({
      kind: type === "test" ? "check" : "deviation",
      index: NOT_LISTED,
      message,
      annotation: { file, line },
    }));
  const added = [...checksOf(tests), ...deviations];
  const faulty = omissions.map(({ annotation }) => annotation?.file);
  return {
    bindings: new Bindings([...written.all, ...added], [...written.problems, ...omissions]),
    digest:
      added.length + faulty.length > 0 ? digestOf([added.map(({ entry }) => digestOf(entry)).sort(), faulty]) : null,
  };
}
