import { findingLines, summaryOf, type Report, type Result, type Row } from "../report";
import { markup, Markup, xmlDocument } from "./markup";

type Element = "failure" | "error" | "skipped" | null;

/** What is undecided is an error: CI shows a skipped test in a green suite. */
const ELEMENTS: Record<Result, Element> = { PASSED: null, FAILED: "failure", UNDECIDED: "error", EXCLUDED: "skipped" };

interface Case {
  group: string;
  name: string;
  element: Element;
  message: string;
  lines: string[];
  file?: string;
}

function caseOf(row: Row): Case {
  return {
    group: `${row.standard} section ${row.section}`,
    name: row.instanceId,
    element: row.required || row.result === "PASSED" ? ELEMENTS[row.result] : "skipped",
    message: row.required ? row.status : `${row.status} (${row.modality}, which decides no verdict)`,
    lines: findingLines(row),
    file: row.locations[0]?.file,
  };
}

function testCase({ group, name, element, message, lines, file }: Case): Markup {
  // Jenkins and GitLab attach whichever file `[[ATTACHMENT|…]]` names.
  const detail = lines.join("\n").replaceAll("[[ATTACHMENT|", "[ [ATTACHMENT|");
  const tag = new Markup(element ?? "system-out");
  return markup`<testcase classname="${group}" name="${name}"${file !== undefined && markup` file="${file}"`}><${tag}${element !== null && markup` message="${message}"`}>${detail}</${tag}></testcase>\n`;
}

export function write(report: Report): string {
  const { title, at, verdict, result, rows } = report;
  const lines = summaryOf(report).map(({ name, value }) => `${name}: ${value}`);
  const cases = [
    { group: "Onus", name: "Verdict", element: ELEMENTS[result], message: verdict, lines },
    ...rows.map(caseOf),
  ];
  const count = (wanted: Element): number => cases.filter(({ element }) => element === wanted).length;
  const totals = markup`name="${title}" tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  return xmlDocument(
    markup`<testsuites ${totals}>\n<testsuite ${totals} skipped="${count("skipped")}" timestamp="${at.slice(0, 19)}">\n${cases.map(testCase)}</testsuite>\n</testsuites>`,
  );
}
