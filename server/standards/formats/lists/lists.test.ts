import { describe, expect, it } from "vitest";
import { linesOf, officeFile, readAs, zipOf } from "@/tests/support/documents";

describe("CSV", () => {
  const ROWS = [
    ["ID", "Section", "Requirement"],
    ["A-1", "Frames", "Frames carry a sum, as A-3 says."],
    ["A-2", "Frames", "Drop data which may be stale."],
    ["A-3", "Timers", "Timers should run."],
    ["A-4", "Timers", "A peer MAY log."],
  ];
  const CLEAN = [
    "A-1|frames|SHALL|Frames carry a sum, as A-3 says.",
    "A-2|frames|SHALL|Drop data which may be stale.",
    "A-3|timers|SHOULD|Timers should run.",
    "A-4|timers|MAY|A peer MAY log.",
  ];
  const saved = (rows, separator = ",", end = "\n") =>
    rows.map((row) => row.map((cell) => (cell.includes(separator) ? `"${cell}"` : cell)).join(separator)).join(end);

  it.each([
    saved(ROWS),
    `\ufeff${saved(ROWS, ";", "\r\n")}`,
    `sep=|\n${saved(ROWS, "|")}`,
    Buffer.from(`\ufeff${saved(ROWS, "\t")}`, "utf16le"),
    saved([["Requirements"], [], ...ROWS.slice(0, 3), ["", "", ""], ROWS[0], ...ROWS.slice(3)]),
    saved(ROWS.map((row) => row.toReversed())),
    saved([ROWS[0], ROWS[1], ROWS[3], ROWS[2].with(1, "frames."), ROWS[4]]),
  ])("gives one result however it was saved %#", async (file) => expect(await linesOf("a.csv", file)).toEqual(CLEAN));

  it("reads Windows-1252, as Excel saves it", async () => {
    const file = Buffer.from("ID;Requirement\r\nA-1;The pump\x92s limit is 40 \xb0C.\r\n", "latin1");
    expect((await readAs("a.csv", file)).provisions[0].text).toBe("The pump’s limit is 40 °C.");
  });

  it("records the rows and references that closure follows", async () => {
    const [first, second, third] = (await readAs("a.csv", saved(ROWS))).provisions;
    expect(first.references).toMatchObject([{ kind: "provision", label: "A-3" }]);
    expect(first.groups[0]).toMatchObject({ relation: "SAME_TABLE", id: second.groups[0].id });
    expect(third.groups[0].id).not.toBe(first.groups[0].id);
  });

  it("drops no row: a short one, one with no id, and one with no text", async () => {
    const { provisions, warnings } = await readAs("a.csv", "id,text\n7,Use TLS\n,Logs are kept a year\n9,");
    expect(provisions.map(({ text }) => text)).toEqual(["Use TLS", "Logs are kept a year"]);
    expect(provisions[0].label).toBe("Requirement 7");
    expect(warnings.join()).toMatch(/1 row with nothing in column "text".*: 4\./);
  });

  it("takes the columns that the user names", async () => {
    const file = "Code,Old,New\nx,A peer may log.,A peer must log.";
    await expect(readAs("a.csv", file)).rejects.toThrow(/no clear text column.*"Code", "Old", "New".*--text-column/);
    expect(await linesOf("a.csv", file, { columns: { text: "new", id: "code" } })).toEqual([
      "x|requirements|SHALL|A peer must log. (Old: A peer may log.)",
    ]);
  });

  it.each([
    ["id,text\n", /a header and no rows/],
    ["id,text\n1,\n2,", /nothing in its column "text"/],
    ['id,text\n1,"A peer must', /truncated.*row 2/],
    ['id,text\n1,"A peer must\n2,"It must log."\n3,It must stop.', /row 2 is never closed/],
    ["id,text\n1,A peer must log.\n2,A peer must, at once, stop.", /more cells in row 3/],
    ["Requirement\nIt logs, at once, each reset.\nIt stops.", /more cells in a row/],
    ["id,text\n01-Feb,A peer must log.", /"01-Feb" in row 2.*into a date/],
    [`id,text\n${[1, 2, 3, 4, 5, 6, 7, 8, 9, 1].map((n) => `1.${n},It must log.`).join("\n")}`, /where 1.10 is due/],
  ])("refuses bad input %#", (file, message) => expect(readAs("a.csv", file)).rejects.toThrow(message));
});

describe("XLSX", () => {
  const cell = (value) => (value.startsWith("<") ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`);
  const sheet = (rows, more = "") =>
    `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData>${more}</worksheet>`;
  const workbook = (sheets) =>
    officeFile(
      `<workbook><sheets>${Object.keys(sheets)
        .map((name) => `<sheet name="${name}" r:id="${name}"/>`)
        .join("")}</sheets></workbook>`,
      {
        ...sheets,
        sharedStrings: "<sst><si><r><t>Frames carry </t></r><r><t>a sum.</t></r></si></sst>",
        styles:
          '<styleSheet><fonts><font/><font><strike/></font></fonts><cellXfs><xf numFmtId="0"/><xf numFmtId="2"/><xf numFmtId="16"/><xf fontId="1"/></cellXfs></styleSheet>',
      },
    );

  it("sets aside hidden and struck-out rows, but not those that a filter hides", async () => {
    const rows = [
      ["ID", "Requirement"],
      ["A-1", "Frames carry a sum."],
      ["A-2", "Sums use 16 bits."],
      ["A-3", '<c s="3" t="s"><v>0</v></c>'],
    ];
    const reasons = async (more) => {
      const file = workbook({ Frames: sheet(rows, more).replace(/<row>(?=.{23,30}A-2)/, '<row hidden="1">') });
      return (await readAs("a.xlsx", file)).provisions.map(({ setAside }) => setAside?.reason);
    };
    expect(await reasons("")).toEqual([undefined, "a hidden row", "struck out"]);
    expect(await reasons('<autoFilter ref="A1:B4"><filterColumn/></autoFilter>')).toEqual([
      undefined,
      undefined,
      "struck out",
    ]);
  });

  it("reads every sheet, with merged cells and numbers as shown", async () => {
    const rows = [
      ["ID", "Requirement", "Role"],
      ['<c s="1"><v>1.1000000000000001</v></c>', '<c t="s"><v>0</v></c>', "sender"],
      ["<c><v>2.2999999999999998</v></c>", "Sums use 16 bits."],
    ];
    const file = workbook({
      Cover: sheet([["Version", "2"]]),
      Frames: sheet(rows, '<mergeCells><mergeCell ref="C2:C3"/></mergeCells>'),
      Timers: sheet([["Text"], ["Timers never stop."]]),
    });
    expect(await linesOf("a.xlsx", file)).toEqual([
      "1.10|frames|SHALL|Frames carry a sum. (Role: sender)",
      "2.3|frames|SHALL|Sums use 16 bits. (Role: sender)",
      "Requirement timers-1|timers|SHALL|Timers never stop.",
    ]);
    expect((await readAs("a.xlsx", file)).warnings.join()).toMatch(/sheet "Cover", has no clear text column/);
  });

  it("refuses an id that became a date", async () => {
    const file = workbook({
      List: sheet([
        ["ID", "Text"],
        ['<c s="2"><v>45323</v></c>', "It must log."],
      ]),
    });
    await expect(readAs("a.xlsx", file)).rejects.toThrow(/"2024-02-01" in row 2.*into a date/);
  });
});

describe("ReqIF", () => {
  const value = (name, text) =>
    `<ATTRIBUTE-VALUE-XHTML><DEFINITION><REF>${name}</REF></DEFINITION><THE-VALUE><xhtml:div>${text}</xhtml:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>`;
  const object = (key, values) =>
    `<SPEC-OBJECT IDENTIFIER="${key}"><VALUES>${Object.entries(values)
      .map((each) => value(...each))
      .join("")}</VALUES></SPEC-OBJECT>`;
  const node = (key, children = "") =>
    `<SPEC-HIERARCHY><OBJECT><REF>${key}</REF></OBJECT><CHILDREN>${children}</CHILDREN></SPEC-HIERARCHY>`;
  const FILE = `<REQ-IF><CORE-CONTENT><REQ-IF-CONTENT>
    <SPEC-TYPES>${["Text", "ForeignID", "ChapterName"].map((name) => `<A IDENTIFIER="${name}" LONG-NAME="ReqIF.${name}"/>`).join("")}</SPEC-TYPES>
    <SPEC-OBJECTS>${object("h", { ChapterName: "Frames" })}${object("s", { ChapterName: "Sums" })}
      ${object("a", { ForeignID: "F-1", Text: "Frames hold:<xhtml:ul><xhtml:li>a length</xhtml:li><xhtml:li>a sum</xhtml:li></xhtml:ul>" })}
      ${object("b", { ForeignID: "F-2", Text: "Sums use 16 bits." })}${object("c", { ForeignID: "F-3", Text: "Peers may log." })}</SPEC-OBJECTS>
    <SPEC-RELATIONS><SPEC-RELATION><SOURCE><REF>a</REF></SOURCE><TARGET><REF>b</REF></TARGET></SPEC-RELATION></SPEC-RELATIONS>
    <SPECIFICATIONS><SPECIFICATION><CHILDREN>${node("h", node("s", node("b")) + node("a"))}</CHILDREN></SPECIFICATION></SPECIFICATIONS>
    </REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`;

  it.each([
    ["a.reqif", FILE],
    ["a.xml", FILE],
    ["a.reqifz", zipOf({ "export/a.reqif": FILE, "figure.png": "" })],
  ])("reads the hierarchy and relations of %s, and an object outside it", async (name, file) => {
    expect(await linesOf(name, file)).toEqual([
      "F-1|1|SHALL|Frames hold: a length; a sum (See: F-2)",
      "F-2|1.1|SHALL|Sums use 16 bits.",
      "F-3|outside-any-specification|MAY|Peers may log.",
    ]);
    expect((await readAs(name, file)).provisions[0].references).toMatchObject([{ label: "F-2" }]);
  });
});
