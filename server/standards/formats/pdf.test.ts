import { describe, expect, it } from "vitest";
import { InputError } from "@/server/platform/errors";
import { readStandard } from "@/server/standards/read-standard";
import { column, pdfOf } from "@/tests/support/pdf";
import { importPdfjs } from "./pdf/pdfjs";

const builtIns = () => [JSON.stringify, JSON.parse, Array.prototype.push];
const NATIVE = builtIns();

const read = (pages, options?) => readStandard(pdfOf(pages), "lamp.pdf", options);
const found = async (pages) => (await read(pages)).provisions.map(({ section, page, text }) => [section, page, text]);
const texts = async (pages) => (await read(pages)).provisions.map(({ text }) => text);
const passages = (document) => document.sections.flatMap((section) => section.passages.map(({ text }) => text));
const heading = (text, y = 76) => ({ text, x: 72, y, size: 14, font: "bold" as const });
const row = (y, ...cells) => cells.map((text, index) => ({ text, x: 72 + 110 * index, y }));

describe("page furniture", () => {
  const bodies = [
    ["Lamps are old, and the oil that is burnt in them is older still. A lamp MUST glow when-"],
    ["ever it is lit, and for as long as there is any oil left in it. A wick MUST burn whenever", "it is wet."],
    ["A base MUST be round."],
  ];
  const expected = [
    ["1", 1, "A lamp MUST glow whenever it is lit, and for as long as there is any oil left in it."],
    ["1", 2, "A wick MUST burn whenever it is wet."],
    ["1", 3, "A base MUST be round."],
  ];
  const pages = (extra) =>
    bodies.map((lines, index) => [...(index ? [] : [heading("1 Scope")]), ...column(lines), ...extra(index)]);

  it("joins a sentence across a page break, a hyphen, a header, a footer and a watermark", async () => {
    const furniture = (index) => [
      { text: "Lantern Standard 2024", x: 72, y: 40 },
      { text: `Page ${index + 7} of 9`, x: 300, y: 760 },
      { text: "DRAFT", x: 200, y: 500, size: 60, degrees: 45 },
    ];
    expect(await found(pages(furniture))).toEqual(expected);
  });

  it("joins a sentence across a footnote, and keeps the note", async () => {
    const note = (index) => (index ? [] : [{ text: "1 Oil SHOULD be pure.", x: 72, y: 700, size: 8 }]);
    expect(await texts(pages(note))).toEqual([expected[0][2], expected[1][2], "1 Oil SHOULD be pure.", expected[2][2]]);
  });

  it("does not go by the order in which the text is drawn", async () => {
    expect(await found(pages(() => []).map((page) => page.toReversed()))).toEqual(expected);
  });

  it("leaves out line numbers", async () => {
    const lines = [
      "Lamps are old. A lamp MUST hold no more than",
      "12 wicks, each of which is no longer than the",
      "lamp.",
    ];
    expect(await texts([[...column(lines), ...column(["8", "9", "10"], { x: 40 })]])).toEqual([
      "A lamp MUST hold no more than 12 wicks, each of which is no longer than the lamp.",
    ]);
  });

  it("keeps labels and statements that open every page", async () => {
    const { provisions } = await read([1, 2, 3].map((page) => column([`RULE 1.${page}`, "The bit MUST be zero."])));
    expect(provisions.map(({ label, page }) => `${label} on ${page}`)).toEqual([
      "RULE 1.1 on 1",
      "RULE 1.2 on 2",
      "RULE 1.3 on 3",
    ]);
  });

  it("leaves out the contents", async () => {
    const contents = [heading("Contents"), ...column(["1 Scope .......... 2", "1.1 What a lamp MUST do .......... 2"])];
    expect(passages(await read([contents, [heading("1 Scope"), ...column(["A lamp MUST glow."])]]))).toEqual([
      "1 Scope",
      "A lamp MUST glow.",
    ]);
  });
});

describe("layout", () => {
  it("finds headings by size, by weight and by a clause's number", async () => {
    const page = [
      heading("1 Scope"),
      ...column(["A lamp MUST glow."]),
      ...column(["1.1 Wicks"], { y: 124, font: "bold" }),
      ...column(["A wick MUST burn.", "", "1.2 A base shall be round, and MUST stand."], { y: 136 }),
      heading("Annex B Oils", 200),
      ...column(["Oil MUST flow."], { y: 220 }),
    ];
    expect((await found([page])).map(([section]) => section)).toEqual(["1", "1.1", "1.2", "B"]);
  });

  it("keeps a list with its lead-in, and lists a keyword in code as stray", async () => {
    const document = await read([
      [
        ...column(["A lamp MUST have, at the very least:"]),
        ...column(["•", "•"], { x: 80, y: 112 }),
        ...column(["a wick", "a base"], { x: 100, y: 112 }),
        ...column(["Lamps are old."], { y: 150 }),
        ...column(["x = MUST;"], { y: 180, font: "code" }),
      ],
    ]);
    expect(document.provisions.map(({ text }) => text)).toEqual([
      "A lamp MUST have, at the very least: a wick; a base",
    ]);
    expect(document.strayKeywords.map(({ context }) => context)).toEqual(["x = MUST;"]);
  });

  it("reads two columns one after the other, under a title that spans them", async () => {
    const filler = Array(4).fill("Lamps have been in use for a very long time indeed.");
    const page = [
      heading("1 The scope of this standard, which is a good deal wider than a column"),
      ...column([...filler, "A lamp MUST glow for as long as there is some oil"]),
      ...column(["left in it. A wick MUST burn at all times of the day", "and night.", ...filler], { x: 320 }),
    ];
    expect(await texts([page])).toEqual([
      "A lamp MUST glow for as long as there is some oil left in it.",
      "A wick MUST burn at all times of the day and night.",
    ]);
  });

  it("reads a table as rows, over a page break", async () => {
    const { provisions } = await read([
      [
        ...row(400, "ID", "Requirement"),
        ...row(420, "REQ-1", "A lamp shall glow"),
        { text: "at night.", x: 182, y: 432 },
      ],
      [...row(200, "ID", "Requirement"), ...row(220, "REQ-2", "A wick shall burn.")],
    ]);
    expect(provisions.map(({ label, page, text, groups }) => [label, page, text, groups[0].id])).toEqual([
      ["REQ-1", 1, "A lamp shall glow at night.", "table:1"],
      ["REQ-2", 2, "A wick shall burn.", "table:1"],
    ]);
  });

  it("reads a printed text file as text", async () => {
    const page = column(["1.  Scope", "", "   A lamp MUST glow", "   at night."], { font: "code" });
    expect(await found([[], page])).toEqual([["1", 2, "A lamp MUST glow at night."]]);
  });

  it("reads a page that lies on its side", async () => {
    const page = ["A lamp MUST glow", "at night."].map((text, at) => ({ text, x: 200 + 12 * at, y: 700, degrees: 90 }));
    expect(await texts([page])).toEqual(["A lamp MUST glow at night."]);
  });
});

describe("bad input", () => {
  const good = [column(["A lamp MUST glow."])];
  const key = `<${"ab".repeat(32)}>`;

  it.each([
    ["empty", Buffer.alloc(0)],
    ["not a PDF", Buffer.from([0, 1, 2, 3])],
    ["truncated", pdfOf(good).subarray(0, -40)],
    ["truncated", Buffer.concat([pdfOf(good), Buffer.from("9 0 obj\n<<")])],
    ["damaged", Buffer.from("%PDF-1.7\n%%EOF\n")],
    ["scanned", pdfOf([[], []])],
    ["scanned", pdfOf([1, 2].map((page) => [{ text: `Licensed copy, sheet ${page}`, x: 72, y: 770 }]))],
    ["encrypted", pdfOf(good, `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>/ID[<01><01>]`)],
  ])("says that a file is %s", async (cause, bytes) => {
    const error = await readStandard(bytes, "lamp.pdf").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(cause);
  });

  it("warns of pages without text, and reports progress", async () => {
    const progress: number[] = [];
    const { warnings } = await read([...good, [], [], column(["Lamps are old."])], {
      onProgress: (fraction) => progress.push(fraction),
    });
    expect(warnings).toEqual([expect.stringContaining("Pages 2, 3 have no text")]);
    expect(progress).toEqual([0.25, 0.5, 0.75, 1]);
  });
});

it("leaves the process's built-ins as they were", async () => {
  await importPdfjs();
  expect(builtIns()).toEqual(NATIVE);
});
