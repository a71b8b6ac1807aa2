import { XMLParser, XMLValidator } from "fast-xml-parser";
import { z } from "zod";
import { listSome, plural } from "@/server/base/words";
import type { CheckResult } from "./evidence";

export interface TestCase {
  name: string;
  /** Its class and its suites, for a binding that needs to tell two names apart. */
  owners: string[];
  result: "passed" | "failed" | "errored" | "skipped";
}

const caseSchema = z.looseObject({
  "@name": z.string().default(""),
  "@classname": z.string().optional(),
  "@status": z.string().optional(),
});
const suiteSchema = z.object({
  "@name": z.string().optional(),
  testsuites: z.array(z.unknown()).default([]),
  testsuite: z.array(z.unknown()).default([]),
  testcase: z.array(caseSchema.catch({ "@name": "" })).default([]),
});

function resultOf(testCase: z.infer<typeof caseSchema>): TestCase["result"] {
  if ("skipped" in testCase || /^(notrun|skipped|disabled)$/.test(testCase["@status"] ?? "")) return "skipped";
  if ("failure" in testCase) return "failed";
  return "error" in testCase ? "errored" : "passed";
}

function casesIn(node: unknown, outer: string[]): TestCase[] {
  const suite = suiteSchema.safeParse(node).data;
  if (!suite) return [];
  const owners = suite["@name"] ? [...outer, suite["@name"]] : outer;
  const own = suite.testcase.map((each) => ({
    name: each["@name"],
    owners: each["@classname"] ? [...owners, each["@classname"]] : owners,
    result: resultOf(each),
  }));
  return [...own, ...[...suite.testsuites, ...suite.testsuite].flatMap((inner) => casesIn(inner, owners))];
}

/** Null for a report that is cut off or is not XML. */
export function readJunit(xml: string): TestCase[] | null {
  if (XMLValidator.validate(xml) !== true || xml.includes("<!ENTITY")) return null;
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    htmlEntities: true,
    stopNodes: ["*.system-out", "*.system-err", "*.failure", "*.error"],
    isArray: (name) => /^test(suites?|case)$/.test(name),
  });
  return casesIn(parser.parse(xml), []);
}

/** A name stands for every case that has it, and for each of its parameter sets and subtests. */
function answersTo({ name, owners }: TestCase, wanted: string): boolean {
  const names = [name, ...owners.flatMap((owner) => [".", "::", " > ", "#"].map((joint) => `${owner}${joint}${name}`))];
  return names.some((each) => each === wanted || (each.startsWith(wanted) && /^[[(/]/.test(each.slice(wanted.length))));
}

/** The named cases decide, whatever the exit code was. */
export function judgeCases(
  cases: readonly TestCase[],
  wanted: readonly string[],
): Pick<CheckResult, "outcome" | "ending"> {
  const matches = wanted.map((name) => cases.filter((each) => answersTo(each, name)));
  const namesOf = (result: TestCase["result"]): string =>
    listSome(matches.flat().flatMap((each) => (each.result === result ? [each.name] : [])));
  const missing = wanted.filter((_, index) => matches[index]?.length === 0);
  if (namesOf("failed")) return { outcome: "FAILED", ending: `failed in ${namesOf("failed")}` };
  if (namesOf("errored")) return { outcome: "ERROR", ending: `met an error before ${namesOf("errored")} could decide` };
  if (missing.length > 0) return { outcome: "NOT_RUN", ending: `reported no test named ${listSome(missing)}` };
  if (namesOf("skipped")) return { outcome: "NOT_RUN", ending: `skipped ${namesOf("skipped")}` };
  return { outcome: "PASSED", ending: `passed ${plural(matches.flat().length, "named test")}` };
}
