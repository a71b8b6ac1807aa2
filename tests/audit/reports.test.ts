import { createRequire } from "node:module";
import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import MarkdownIt from "markdown-it";
import { parse as parseHtml } from "parse5";
import { SaxesParser } from "saxes";
import { beforeAll, describe, expect, it } from "vitest";
import { downloadReport } from "@/server/audit/reports/download";
import { FORMATS } from "@/server/audit/reports/format-table";
import { MAX_MARKDOWN_CHARACTERS } from "@/server/audit/reports/formats/markdown";
import { reportOfMatrix } from "@/server/audit/reports/matrix-report";
import { formatNamed, renderReport } from "@/server/audit/reports/render";
import type { Report } from "@/server/audit/reports/report";
import { reportOfRun } from "@/server/audit/reports/run-report";
import { runDetail } from "@/server/runs/read-runs";
import { readStandard } from "@/server/standards/read-standard";
import { onus } from "../support/cli";
import { useModel } from "../support/model";
import { call } from "../support/model-server";
import { frameProject, GOOD_SUM, header, run, sumCheck, verify } from "../support/project";
import { newFolder, read } from "../support/repository";

const MARKUP = '<script>alert("x")</script> ]]> &amp; [link](http://example.com) **bold** | `code` @octocat #12';
const HOSTILE = `${MARKUP} \u0007\u202E end`;
const SHOWN = `${MARKUP} \\u0007\\u202e end`;
const EVERY_FORMAT = Object.keys(FORMATS);

const bytesOf = (report: Report, format: string) => renderReport(report, formatNamed(format));
const textOf = async (report: Report, format: string) => new TextDecoder().decode(await bytesOf(report, format));

/** Throws unless it is well formed. */
function readXml(source: string) {
  const found = { tags: [] as string[], texts: [] as string[] };
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    found.tags.push(name);
    found.texts.push(...Object.values(attributes));
  });
  parser.on("text", (text) => found.texts.push(text));
  parser.write(source).close();
  return found;
}

function readHtml(source: string) {
  const all = (node) => [node, ...(node.childNodes ?? []).flatMap(all)];
  const nodes = all(parseHtml(source));
  return { tags: nodes.flatMap((node) => node.tagName ?? []), texts: nodes.flatMap((node) => node.value ?? []) };
}

/** A report as a program of its kind reads it. */
async function readBack(report: Report, format: string): Promise<{ tags: string[]; texts: string[] }> {
  if (format === "xlsx") {
    const parts = Object.values(unzipSync(await bytesOf(report, format))).map((part) => readXml(strFromU8(part)));
    return { tags: parts.flatMap(({ tags }) => tags), texts: parts.flatMap(({ texts }) => texts) };
  }
  const source = await textOf(report, format);
  if (format === "html") return readHtml(source);
  if (format === "markdown")
    return readHtml(new MarkdownIt({ html: true, linkify: true }).render(source).replaceAll("\u2060", ""));
  if (format === "csv") return { tags: [], texts: parseCsv(source).flat() };
  if (format !== "sarif") return readXml(source);
  const texts: string[] = [];
  JSON.parse(source, (key, value) => {
    if (typeof value === "string") texts.push(key === "text" ? value.replace(/\\([\\[\]])/g, "$1") : value);
    return value;
  });
  return { tags: [], texts };
}

let root: string, ofRun: Report, ofMatrix: Report;
beforeAll(async () => {
  root = frameProject(
    {
      normative_applicability: [
        { section: "2.1", applicability: "APPLICABLE" },
        { provision: "Rule 5-1", applicability: "APPLICABLE" },
        { provision: "Rule 6-1", applicability: "NOT_APPLICABLE", reason: "No options." },
      ],
      normative_checks: [sumCheck()],
    },
    {
      "header.js": header("4", "[0, 0, 0]"),
      "sum.js": `console.log(${JSON.stringify(HOSTILE)});\nexport const sum = () => 0;\n`,
    },
  );
  const detail = await runDetail((await verify(root)).runId);
  [ofRun, ofMatrix] = [await reportOfRun(detail), await reportOfMatrix(detail.project.id)];
}, 60_000);

const withRow = (cells: object): Report => ({ ...ofRun, rows: [{ ...ofRun.rows[0], ...cells }] });

describe.each(EVERY_FORMAT)("%s", (format) => {
  it("states the verdict, its scope and what is undecided", async () => {
    for (const report of [ofRun, ofMatrix]) {
      const text = (await readBack(report, format)).texts.join("\n");
      for (const words of [report.verdict, report.scope, "Not demonstrated"]) expect(text).toContain(words);
    }
  });

  it("gives a provision's context, as text", async () => {
    const { tags, texts } = await readBack(withRow({ context: `Pumps ${HOSTILE}` }), format);
    expect(texts.join("\n")).toContain(`Pumps ${SHOWN}`);
    expect(tags).not.toContain("script");
  });

  it("keeps a provision and a check's output as text", async () => {
    for (const report of [withRow({ text: HOSTILE }), ofRun]) {
      const { tags, texts } = await readBack(report, format);
      expect(texts.join("\n")).toContain(SHOWN);
      expect(texts.join("")).not.toMatch(/(?![\n\t])[\p{Cc}\u202E]/u);
      expect(tags.filter((tag) => ["script", "a", "code", "f"].includes(tag))).toEqual([]);
    }
  });
});

it("keeps a request as text", async () => {
  const project = frameProject({}, { "sum.js": GOOD_SUM });
  const report = await reportOfRun(
    await runDetail((await run(project, `Make it comply with Rule 2.1-1. ${HOSTILE}`)).runId),
  );
  // CSV has no place for the request.
  for (const format of EVERY_FORMAT.filter((each) => each !== "csv")) {
    const { tags, texts } = await readBack(report, format);
    expect(texts.join("\n"), format).toContain(SHOWN);
    expect(tags).not.toContain("script");
  }
});

it("gives a question its answer and the provisions that it cites, in every format", async () => {
  const words = `Rule 2.1-1: "The version field shall be 5." ${"It is so. ".repeat(80)}<script>a</script> **b**`;
  await useModel({ prePass: [call("standard_search", { query: "version" }), words] });
  const { runId } = await run(frameProject(), "What does Rule 2.1-1 require?");
  const report = await reportOfRun(await runDetail(runId));
  expect(report.rows).toMatchObject([
    { label: "Rule 2.1-1", text: expect.stringContaining("shall be 5"), result: "EXCLUDED" },
  ]);
  for (const format of EVERY_FORMAT) {
    const { tags, texts } = await readBack(report, format);
    expect(texts.join("\n"), format).toContain(words);
    expect(tags).not.toContain("script");
  }
});

it.each(["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1", "\t=1+1"])("makes no formula of %j", async (formula) => {
  const report = withRow({ label: formula, text: formula, output: formula });
  expect((await readBack(report, "csv")).texts.filter((cell) => cell.includes(formula))).toEqual(
    Array(3).fill(`'${formula}`),
  );
  const { tags, texts } = await readBack(report, "xlsx");
  expect(texts).toContain(formula);
  expect(tags).not.toContain("f");
});

it("mentions nobody in Markdown, and keeps the worst within its limit", async () => {
  expect(await textOf(withRow({ text: "@octocat #12 GH-3\n/close" }), "markdown")).not.toMatch(/@o|#1|GH-|^\/close/m);
  const passed = ofRun.rows.find(({ result }) => result === "PASSED")!;
  const long = await textOf({ ...ofRun, rows: [...Array(5000).fill(passed), ...ofRun.rows] }, "markdown");
  expect(long.length).toBeLessThanOrEqual(MAX_MARKDOWN_CHARACTERS);
  expect(long).toMatch(/❌ Violated[^]*Left out for length: \d+ provisions, of which 0 violated and 0 undecided/);
});

it("counts undeclared provisions as undecided", () => {
  const undeclared = ofMatrix.rows.filter(({ status }) => status === "Undeclared");
  expect(new Set(undeclared.map(({ result }) => result))).toEqual(new Set(["UNDECIDED"]));
  expect(ofMatrix.scope).toContain(`with ${undeclared.length} undeclared`);
  expect(ofMatrix.verdict).toBe("1 of 28 requirements satisfied, 2 violated, 24 undecided, 1 not applicable");
});

it("makes an undecided requirement an error in JUnit", async () => {
  expect(await textOf(ofRun, "junit")).toMatch(
    /failures="3" errors="1"[^]*Rule 5-1[^>]*><error message="Not demonstrated"/,
  );
});

it("writes SARIF that fits its schema, and places a violation at its line", async () => {
  // The package's own Ajv reads the draft that its schema is written in.
  const require = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif"));
  const ajv = new (require("ajv"))({ schemaId: "auto", validateSchema: false, format: "full" });
  const validate = ajv.compile(require("./schemas/sarif-2.1.0-rtm.5.json"));
  expect(validate({ version: "2.1.0", runs: [{}] })).toBe(false);
  for (const report of [ofRun, ofMatrix, withRow({ text: HOSTILE, locations: [{ file: "a b/#1%.js", line: 3 }] })]) {
    validate(JSON.parse(await textOf(report, "sarif")));
    expect(validate.errors).toBeNull();
  }
  for (const report of [ofRun, ofMatrix]) {
    expect(JSON.parse(await textOf(report, "sarif")).runs[0].results[0]).toMatchObject({
      level: "error",
      locations: [{ physicalLocation: { artifactLocation: { uri: "header.js" }, region: { startLine: 2 } } }],
    });
  }
});

it.each(["csv", "xlsx", "reqif"])("reads its own %s back as a standard", async (format) => {
  const { provisions } = await readStandard(await bytesOf(ofMatrix, format), `matrix.${format}`);
  expect(provisions.map(({ label, text }) => [label, ...text.split(/ \(Status: |; /, 2)]).toSorted()).toEqual(
    ofMatrix.rows.map(({ label, text, status }) => [label, text, status]).toSorted(),
  );
});

it("downloads a report, and refuses an unknown format", async () => {
  const get = (format: string) => downloadReport(new Request(`http://localhost/?format=${format}`), async () => ofRun);
  expect((await get("junit")).headers.get("Content-Disposition")).toBe(`attachment; filename="${ofRun.name}.xml"`);
  await expect(get("constructor")).rejects.toMatchObject({ code: "BAD_REQUEST" });
});

it("writes reports from the command line", async () => {
  const folder = newFolder();
  const at = (name: string) => join(folder, name);
  const verified = await onus(["verify", "--project", root, "--json", "--report", at("a.md"), "--report", at("a.XML")]);
  expect(verified.exitCode).toBe(1);
  expect(read(folder, "a.md")).toContain("NOT COMPLIANT");
  expect(read(folder, "a.XML")).toContain("<testsuites");
  await onus(["report", JSON.parse(verified.stdout).runId, "--format", "markdown", "--out", at("b")]);
  expect(read(folder, "b")).toBe(read(folder, "a.md"));
  expect((await onus(["report", "--matrix", "--project", root, "--out", at("c.csv")])).stderr).toBe("");
  expect(read(folder, "c.csv")).toContain("Undeclared");
  expect(await onus(["verify", "--project", root, "--report", at("a.pdf")])).toMatchObject({ exitCode: 2, stdout: "" });
});
