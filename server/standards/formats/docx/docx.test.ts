import { expect, it } from "vitest";
import { linesOf, officeFile, readAs, zipOf } from "@/tests/support/documents";

const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const p = (content, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith("<") ? content : run(content)}</w:p>`;
const styled = (id) => `<w:pStyle w:val="${id}"/>`;
const listed = (id) => `<w:numPr><w:numId w:val="${id}"/></w:numPr>`;
const level = (at, format, text, more = "") =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>${more}</w:lvl>`;
const list = (id, levels) =>
  `<w:abstractNum w:abstractNumId="${id}">${levels}</w:abstractNum><w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`;
const cell = (text, properties = "") => `<w:tc><w:tcPr>${properties}</w:tcPr>${p(text)}</w:tc>`;
const table = (...rows) => `<w:tbl>${rows.map((row) => `<w:tr>${row.join("")}</w:tr>`).join("")}</w:tbl>`;

const word = (...body) =>
  officeFile(`<w:document><w:body>${body.join("")}</w:body></w:document>`, {
    styles: `<w:styles><w:style w:styleId="Titre1"><w:name w:val="heading 1"/><w:pPr>${listed(1)}</w:pPr></w:style>
      <w:style w:styleId="Titre2"><w:name w:val="heading 2"/><w:basedOn w:val="Titre1"/></w:style>
      <w:style w:styleId="TM1"><w:name w:val="toc 1"/></w:style></w:styles>`,
    numbering: `<w:numbering>${list(1, level(0, "decimal", "%1") + level(1, "decimal", "%1.%2", styled("Titre2")))}
      ${list(2, level(0, "lowerLetter", "(%1)"))}${list(3, level(0, "decimalZero", "REQ-%1"))}
      <w:num w:numId="4"><w:abstractNumId w:val="2"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num></w:numbering>`,
    footnotes: `<w:footnotes><w:footnote w:id="2">${p("A relay MAY add more.")}</w:footnote></w:footnotes>`,
  });

it("counts automatic numbers, and keeps a footnote in its section", async () => {
  const file = word(
    p("What peers MUST do", styled("TM1")),
    p("Scope", styled("Titre1")),
    p("Terms", styled("Titre2")),
    p("Frames", styled("Titre1")),
    p("Fields", styled("Titre2")),
    p(`${run("A peer MUST send:")}<w:r><w:footnoteReference w:id="2"/></w:r>`),
    p("a length", listed(2)),
    p("a sum", listed(2)),
    p("Timers", styled("Titre2")),
    p("Timers hold:", listed(3)),
    p("a start", listed(4)),
  );
  expect(await linesOf("a.docx", file)).toEqual([
    "Requirement 2.1-1|2.1|SHALL|A peer MUST send: (a) a length; (b) a sum",
    "Permission 2.1-1|2.1|MAY|A relay MAY add more.",
    "REQ-01|2.2|SHALL|Timers hold: (a) a start",
  ]);
});

it("accepts tracked changes, and says so", async () => {
  const edited = `${run("A peer ")}<w:del><w:r><w:delText>MAY</w:delText></w:r></w:del><w:ins>${run("MUST")}</w:ins>`;
  const document = await readAs("a.docx", word(p(edited, "<w:rPr><w:del/></w:rPr>"), p(" answer.")));
  expect(document.provisions.map(({ text }) => text)).toEqual(["A peer MUST answer."]);
  expect(document.warnings.join()).toMatch(/tracked changes/);
});

it("reads merged cells, under a heading whose code numbers the rows", async () => {
  const file = word(
    p("V1.2 Logs", '<w:outlineLvl w:val="1"/>'),
    table(
      ["#", "Description", "Level"].map((name) => cell(name)),
      [cell("1.2.1"), cell("Verify that data which may leak is masked."), cell("2", '<w:vMerge w:val="restart"/>')],
      [cell("1.2.2"), cell("Verify that logs rotate."), cell("", "<w:vMerge/>")],
    ),
  );
  expect(await linesOf("a.docx", file)).toEqual([
    "1.2.1|V1.2|SHALL|Verify that data which may leak is masked. (Level: 2)",
    "1.2.2|V1.2|SHALL|Verify that logs rotate. (Level: 2)",
  ]);
});

const OLD_OFFICE = Buffer.from("d0cf11e0a1b11ae1", "hex");
it.each([
  ["a.docx", Buffer.alloc(0), /is empty/],
  ["a.docx", word(p("A peer MUST answer.")).subarray(0, 300), /truncated or damaged/],
  ["a.docx", Buffer.concat([OLD_OFFICE, Buffer.from("EncryptedPackage", "utf16le")]), /is encrypted/],
  ["a.xlsx", OLD_OFFICE, /old binary format/],
  ["a.doc", OLD_OFFICE, /Save it as \.docx/],
  ["a.docx", zipOf({ "a.txt": "text" }), /not a Word document/],
  ["a.xlsx", word(), /not an Excel workbook/],
])("refuses bad input %#", (name, bytes, message) => expect(readAs(name, bytes)).rejects.toThrow(message));

it("sets aside a row that is wholly struck out or hidden", async () => {
  const set = (text, property) => `<w:r><w:rPr>${property}</w:rPr><w:t>${text}</w:t></w:r>`;
  const rows = ["<w:strike/>", "<w:vanish/>", '<w:strike w:val="0"/>'].map((property, at) => [
    cell(set(`REQ-${at}`, property)),
    cell(set("It shall run.", property)),
  ]);
  const partly = [cell("REQ-3"), cell(set("It shall run", "") + set(" fast", "<w:strike/>"))];
  const { provisions } = await readAs("a.docx", word(table(...rows, partly)));
  expect(provisions.map(({ setAside }) => setAside?.reason)).toEqual([
    "struck out",
    "hidden text",
    undefined,
    undefined,
  ]);
});
