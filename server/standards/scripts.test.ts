import { expect, it } from "vitest";
import { officeFile, readAs } from "@/tests/support/documents";
import { pdfOf } from "@/tests/support/pdf";

const textsIn = async (name, content) => (await readAs(name, content)).provisions.map(({ text }) => text);
const MARKUP = "It shall be 2<sup>10</sup> or 11<sub>2</sub>.";

const wordRun = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const word = officeFile(
  `<w:document><w:body><w:p>${[
    wordRun("It shall be 2"),
    wordRun("1", '<w:vertAlign w:val="superscript"/>'),
    wordRun("0", '<w:rStyle w:val="Power"/>'),
    wordRun(" or 11"),
    wordRun("2", '<w:vertAlign w:val="subscript"/>'),
    wordRun("."),
  ].join("")}</w:p></w:body></w:document>`,
  {
    styles:
      '<w:styles><w:style w:styleId="Power"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style></w:styles>',
  },
);

const richRun = (text, alignment = "baseline") => `<r><rPr><vertAlign val="${alignment}"/></rPr><t>${text}</t></r>`;
const row = (runs) => `<row><c t="inlineStr"><is>${runs}</is></c></row>`;
const rich =
  richRun("It shall be 2") +
  richRun("10", "superscript") +
  richRun(" or 11") +
  richRun("2", "subscript") +
  richRun(".");
const excel = officeFile('<workbook><sheets><sheet name="All" r:id="all"/></sheets></workbook>', {
  all: `<worksheet><sheetData>${row("<t>Requirement</t>")}${row(rich)}</sheetData></worksheet>`,
});

const reqif = `<REQ-IF><CORE-CONTENT><REQ-IF-CONTENT>
  <SPEC-TYPES><ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="t" LONG-NAME="ReqIF.Text"/></SPEC-TYPES>
  <SPEC-OBJECTS><SPEC-OBJECT IDENTIFIER="a"><VALUES><ATTRIBUTE-VALUE-XHTML><DEFINITION><REF>t</REF></DEFINITION>
  <THE-VALUE><div>${MARKUP}</div></THE-VALUE></ATTRIBUTE-VALUE-XHTML></VALUES></SPEC-OBJECT></SPEC-OBJECTS>
  </REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`;

// Each piece begins where the one before ends, by the widths of Helvetica.
const pdf = (size, rise) =>
  pdfOf([
    [
      { text: "It shall be 2", x: 72, y: 100 },
      { text: "10", x: 123.1, y: 100 - rise, size },
      { text: "or 11", x: 125.9 + 1.112 * size, y: 100 },
      { text: "2", x: 148.7 + 1.112 * size, y: 102, size },
      { text: ".", x: 148.7 + 1.668 * size, y: 100 },
    ],
  ]);

it.each([
  ["Markdown", "a.md", MARKUP],
  ["Markdown in capitals", "a.md", MARKUP.replace(/su[bp]/g, (name) => name.toUpperCase())],
  ["a block of HTML in Markdown", "a.md", `<p>${MARKUP}</p>`],
  ["a Markdown table", "a.md", `| Requirement |\n| - |\n| ${MARKUP} |`],
  ["HTML", "a.html", `<p>${MARKUP}</p>`],
  [
    "inline CSS",
    "a.html",
    '<p>It shall be 2<span style="vertical-align: super">10</span> or 11<i style="vertical-align:sub">2</i>.</p>',
  ],
  [
    "MathML",
    "a.html",
    "<p>It shall be <math><msup><mn>2</mn> <mn>10</mn></msup></math> or <math><msub><mn>11</mn><mn>2</mn></msub></math>.</p>",
  ],
  ["xml2rfc", "a.xml", `<rfc><middle><section><name>All</name><t>${MARKUP}</t></section></middle></rfc>`],
  ["Word", "a.docx", word],
  ["Excel", "a.xlsx", excel],
  ["ReqIF", "a.reqif", reqif],
  ["Unicode text", "a.txt", "It shall be 2¹⁰ or 11₂."],
  ["Unicode in a list", "a.csv", "ID,Requirement\nR-1,It shall be 2¹⁰ or 11₂.\n"],
  ["PDF", "a.pdf", pdf(7, 3.5)],
  ["PDF with small, high scripts", "a.pdf", pdf(5, 4.5)],
])("spells out the scripts of %s", async (_, name, content) => {
  expect(await textsIn(name, content)).toEqual(["It shall be 2^10 or 11_2."]);
});

it.each([
  ["2<sup>10-1</sup>", "2^(10-1)"],
  ["2<sup>10</sup>-1", "2^10-1"],
  ["10<sup>-3</sup>", "10^-3"],
  ["2<sup>**8**</sup>", "2^8"],
  ["2<sup>2<sup>n</sup></sup>", "2^(2^n)"],
  ["2<sup>10", "2 10"],
  ["2ⁿ⁻¹", "2^(n-1)"],
  ["T<sub>max</sub> or x<sub>i+1</sub>", "T_max or x_(i+1)"],
  ["CO<sub>2</sub>", "CO2"],
  ["FF<sub>16</sub>", "FF_(16)"],
  ["4 m²", "4 m²"],
  ["the 2<sup>nd</sup> Buoy<sup>®</sup>", "the 2nd Buoy®"],
  ["<sub>in small print</sub>", "in small print"],
])("reads %s as %s", async (markup, text) => {
  expect(await textsIn("a.md", `It shall be ${markup}.`)).toEqual([`It shall be ${text}.`]);
});

it("spells out a power in a displayed formula", async () => {
  expect(await textsIn("a.html", "<p>The limit of every window shall be:</p><pre>2<sup>10</sup></pre>")).toEqual([
    "The limit of every window shall be: 2^10",
  ]);
});
