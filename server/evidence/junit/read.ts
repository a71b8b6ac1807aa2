import { decodeXML } from "entities";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { z } from "zod";
import { groupBy } from "@/server/base/collections";
import { fullName, GO_TEST, type CaseResult, type TestCase } from "../test-case";

const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;
/** What Node's runner calls a failure, though the test asserted nothing wrong. */
const NODE_MISHAP = /^(cancelledByParent|hookFailed|testTimeoutFailure|testAborted|parentAlreadyFinished)$/;

const attribute = z.string().transform((text) => decodeXML(text));
const caseSchema = z.looseObject({
  "@name": attribute.default(""),
  "@classname": attribute.default(""),
  "@status": z.string().default(""),
  failure: z.array(z.object({ "@type": z.string() }).catch({ "@type": "" })).optional(),
});
const suiteSchema = z.object({
  "@name": attribute.optional(),
  testsuites: z.array(z.unknown()).default([]),
  testsuite: z.array(z.unknown()).default([]),
  testcase: z.array(caseSchema.catch({ "@name": "", "@classname": "", "@status": "" })).default([]),
});
type Element = z.infer<typeof caseSchema>;

function resultOf(element: Element): CaseResult {
  if ("skipped" in element || /^(notrun|skipped|disabled)$/i.test(element["@status"])) return "skipped";
  if (element.failure) return element.failure.every((each) => NODE_MISHAP.test(each["@type"])) ? "errored" : "failed";
  if ("error" in element || /^(fail|error)/i.test(element["@status"])) return "errored";
  return Object.keys(element).some((key) => /^(flaky|rerun)(Failure|Error)$/.test(key)) ? "flaky" : "passed";
}

function caseOf(element: Element, suites: string[]): TestCase {
  const { "@name": name, "@classname": classname } = element;
  const [result, byNode] = [resultOf(element), classname === "test" && suites[0] !== "pytest"];
  const namesNoTest =
    name === "" ||
    (SCRIPT_FILE.test(name) && (name === classname || (byNode && /^(\/|\w:\\)/.test(name)))) ||
    (classname === "" && (name === "TestMain" || suites[0] === "pytest"));
  const crash = namesNoTest && (result === "failed" || result === "errored");
  return {
    // Node escapes a quotation mark twice.
    name: byNode ? name.replaceAll("&quot;", '"') : name,
    suites: byNode ? suites.map((suite) => suite.replaceAll("&quot;", '"')) : suites,
    place: byNode || classname === "" ? null : classname,
    titled: byNode || SCRIPT_FILE.test(classname) || classname === name,
    crash,
    result: crash ? "errored" : result,
  };
}

/** The name of `<testsuites>` is the run's title, and no part of a test's name. */
function casesIn(node: unknown, outer: string[], isSuite: boolean = false): TestCase[] {
  const suite = suiteSchema.safeParse(node).data;
  if (!suite) return [];
  const suites = isSuite && suite["@name"] ? [...outer, suite["@name"]] : outer;
  return [
    ...suite.testcase.map((each) => caseOf(each, suites)),
    ...suite.testsuite.flatMap((inner) => casesIn(inner, suites, true)),
    ...suite.testsuites.flatMap((inner) => casesIn(inner, suites)),
  ];
}

/** gotestsum lists each attempt as a case. So does pytest, and without the failure of any but the last. */
function mergeAttempts(cases: TestCase[]): TestCase[] {
  return [...groupBy(cases, fullName).values()].flatMap((attempts) => {
    const [first] = attempts;
    if (!first || attempts.length === 1) return attempts;
    const results = new Set(attempts.map(({ result }) => result));
    const retried =
      first.suites[0] === "pytest"
        ? results.size === 1 && results.has("passed")
        : !first.titled && GO_TEST.test(first.name) && results.has("passed") && results.has("failed");
    return retried ? [{ ...first, result: "flaky" as const }] : attempts;
  });
}

/** Null for a report that is cut off or is not XML. */
export function readJunit(xml: string): TestCase[] | null {
  if (XMLValidator.validate(xml) !== true || xml.slice(0, xml.indexOf("<testsuite")).includes("<!ENTITY")) return null;
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    processEntities: false,
    stopNodes: ["*.system-out", "*.system-err", "*.failure", "*.error", "*.properties"],
    isArray: (name) => /^(test(suites?|case)|failure)$/.test(name),
  });
  try {
    return mergeAttempts(casesIn(parser.parse(xml), []));
  } catch {
    return null;
  }
}
