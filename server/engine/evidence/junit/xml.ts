import { decodeXML } from "entities";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { z } from "zod";
import type { CaseResult, TestCase } from "../test-case";

/** A `<failure>`, an `<error>` or a `<skipped>`. */
interface Note {
  type: string;
  message: string;
  text: string;
}

type Attributes = Partial<Record<string, string>>;

export interface ReportedSuite {
  /** Its name, after those of the suites around it. */
  path: string[];
  attributes: Attributes;
  cases: ReportedCase[];
}

/** A case as JUnit XML has it. What a runner means by it is for that runner's file to say. */
export interface ReportedCase extends TestCase {
  classname: string;
  attributes: Attributes;
  failures: Note[];
  skip: Note | undefined;
  output: string;
}

export interface Report {
  /** The name of `<testsuites>`, which is no part of a test's name. */
  title: string;
  xml: string;
  /** The JSON report that the command wrote beside it. */
  details: string | undefined;
  suites: ReportedSuite[];
  cases: ReportedCase[];
}

function textOf(raw: string): string {
  const pieces = raw.split(/<!\[CDATA\[(.*?)\]\]>/s);
  return pieces.map((piece, index) => (index % 2 === 1 ? piece : decodeXML(piece))).join("");
}

/** The parser gives an element that has only text as that text. */
function element<T extends z.ZodType>(schema: T): z.ZodType<z.output<T>> {
  return z.preprocess((node) => (typeof node === "string" ? { "#text": node } : node), schema);
}

const attributes = z
  .record(
    z.string(),
    z.string().transform((text) => decodeXML(text)),
  )
  .default({});
const notes = z
  .array(
    element(z.object({ "@": attributes, "#text": z.string().default("") })).transform(
      ({ "@": { type = "", message = "" }, "#text": text }): Note => ({ type, message, text: textOf(text).trim() }),
    ),
  )
  .default([]);
const caseSchema = element(
  z.looseObject({ "@": attributes, failure: notes, error: notes, skipped: notes, "system-out": notes }),
);
const suiteSchema = element(
  z.object({
    "@": attributes,
    testsuites: z.array(z.unknown()).default([]),
    testsuite: z.array(z.unknown()).default([]),
    testcase: z.array(caseSchema).default([]),
  }),
);
type CaseElement = z.infer<typeof caseSchema>;

/** A failure comes first, since a test can fail and then skip. */
function resultOf(node: CaseElement): CaseResult {
  const states = [node["@"].status, node["@"].result];
  const says = (pattern: RegExp): boolean => states.some((state) => pattern.test(state ?? ""));
  if (node.failure.length > 0) return "failed";
  if (node.error.length > 0 || says(/^(fail|error|time|abort|cancel|interrupt)/i)) return "errored";
  if (node.skipped.length > 0 || says(/^(not.?run|skip|disabled|suppressed|ignored|pending|todo|untested)/i))
    return "skipped";
  return Object.keys(node).some((key) => /^(flaky|rerun)(Failure|Error)$/.test(key)) ? "flaky" : "passed";
}

function caseOf(node: CaseElement, suites: string[]): ReportedCase {
  const { name = "", classname = "" } = node["@"];
  const [fault] = [...node.failure, ...node.error];
  return {
    name,
    classname,
    suites,
    place: classname === "" ? null : classname,
    parents: [],
    crash: false,
    result: resultOf(node),
    message: fault && (fault.text || fault.message),
    attributes: node["@"],
    failures: node.failure,
    skip: node.skipped[0],
    output: node["system-out"][0]?.text ?? "",
  };
}

function suitesIn(node: unknown, outer: string[], isSuite: boolean = false): ReportedSuite[] {
  const { "@": attributes, testcase, testsuite, testsuites } = suiteSchema.parse(node);
  const path = isSuite && attributes.name ? [...outer, attributes.name] : outer;
  return [
    { path, attributes, cases: testcase.map((each) => caseOf(each, path)) },
    ...testsuite.flatMap((inner) => suitesIn(inner, path, true)),
    ...testsuites.flatMap((inner) => suitesIn(inner, path)),
  ];
}

const NOTES = ["failure", "error", "skipped", "system-out"];
const LISTS = new Set([...NOTES, "testsuites", "testsuite", "testcase"]);

/** Null for a report that is cut off or is not XML. */
export function parseReport(xml: string, details?: string): Report | null {
  if (XMLValidator.validate(xml) !== true || xml.slice(0, xml.indexOf("<testsuite")).includes("<!ENTITY")) return null;
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    attributesGroupName: "@",
    processEntities: false,
    parseTagValue: false,
    stopNodes: [...NOTES, "system-err", "properties"].map((name) => `*.${name}`),
    isArray: (name, _path, _isLeaf, isAttribute) => !isAttribute && LISTS.has(name),
  });
  try {
    const [, ...suites] = suitesIn(parser.parse(xml), []);
    const title = suites[0]?.attributes.name ?? "";
    return { title, xml, details, suites, cases: suites.flatMap(({ cases }) => cases) };
  } catch {
    return null;
  }
}
