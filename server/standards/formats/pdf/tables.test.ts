import { describe, expect, it } from "vitest";
import { Edition, LATEST_EDITION } from "@/server/standards/edition";
import { read } from "@/server/standards/formats/pdf";
import { readStandard } from "@/server/standards/read-standard";
import { column, pdfOf } from "@/tests/support/pdf";

const blocksOf = async (pages, edition = LATEST_EDITION) =>
  (await read(pdfOf(pages), "lamp.pdf", { edition: new Edition(edition) })).blocks;
/** Each table as its header and rows, and any other block as its text. */
const layout = async (pages, edition?) =>
  (await blocksOf(pages, edition)).map((block) =>
    block.kind === "table" ? [block.header, ...block.rows].map((cells) => cells.join("|")) : block.text,
  );

const COLUMNS = [72, 150, 400];
/** Drawn cell by cell. A line break in a cell is a slash. */
const row = (y, cells, { centred = false, ...style }: { centred?: boolean; font?: "bold"; size?: number } = {}) => {
  const lines = cells.map((cell) => cell.split("/"));
  const height = Math.max(...lines.map((each) => each.length));
  return lines.flatMap((each, at) =>
    column(each, { ...style, x: COLUMNS[at], y: y + (centred ? 6 * (height - each.length) : 0) }),
  );
};
const header = (y) => row(y, ["ID", "Requirement", "Level"], { font: "bold" });
const HEADER = "ID|Requirement|Level";
const byLine = (texts) => texts.toSorted((a, b) => a.y - b.y || a.x - b.x);

describe("cells", () => {
  it("keeps centred cells in their rows, with no space between the rows", async () => {
    const page = [
      ...header(200),
      ...row(212, ["R-1", "A lamp shall glow for all/Europe to see, and for/Asia too.", "1"], { centred: true }),
      ...row(248, ["R-2", "A wick shall burn./It shall be dry.", "2"], { centred: true }),
    ];
    expect(await layout([page])).toEqual([
      [
        HEADER,
        "R-1|A lamp shall glow for all Europe to see, and for Asia too.|1",
        "R-2|A wick shall burn. It shall be dry.|2",
      ],
    ]);
  });

  it("joins an id that is wrapped in its cell, and not a list of ids", async () => {
    const page = [
      ...header(200),
      ...row(220, ["LMP_SAFE_00/012", "A lamp shall glow.", "R-1/R-2"], { centred: true }),
      ...row(252, ["LMP-WICK-/013", "A wick shall burn.", "2"]),
    ];
    expect(await layout([page])).toEqual([
      [HEADER, "LMP_SAFE_00012|A lamp shall glow.|R-1 R-2", "LMP-WICK-013|A wick shall burn.|2"],
    ]);
  });

  it("keeps a cell's paragraphs, and leaves the text around the table", async () => {
    const page = [
      ...column(["Lamps"], { y: 186 }),
      ...header(200),
      ...row(220, ["R-1", "A lamp shall glow.//Note: Oil helps.", "1"]),
      ...row(264, ["R-2", "A wick shall burn."]),
      ...column(["Wicks are old."], { y: 284 }),
    ];
    expect(await layout([page])).toEqual([
      "Lamps",
      [HEADER, "R-1|A lamp shall glow. Note: Oil helps.|1", "R-2|A wick shall burn.|"],
      "Wicks are old.",
    ]);
  });

  it("parts cells that nearly touch, in a table that is drawn line by line", async () => {
    const long = "A lamp shall glow for as long as there is any oil left in it,";
    const page = [
      ...header(200),
      ...row(220, ["R-1", `${long}/and no longer.`, "HIGH/LOW"]),
      ...row(250, ["R-2", "A wick shall burn.", "LOW"]),
    ];
    const near = page.map((text) => (text.x === 400 ? { ...text, x: 398 } : text));
    expect(await layout([byLine(near)])).toEqual([
      [HEADER, `R-1|${long} and no longer.|HIGH LOW`, "R-2|A wick shall burn.|LOW"],
    ]);
  });

  it("does not take a numbered row in bold for a heading, or a heading for a row", async () => {
    const page = [
      ...header(200),
      ...row(220, ["1.1", "Lamps/and lanterns", "1"], { font: "bold" }),
      ...row(250, ["1.2", "Wicks"], { font: "bold" }),
      ...row(280, ["2", "Oils"], { font: "bold", size: 14 }),
      ...column(["Oil shall flow, whatever the weather and the time of the day."], { y: 300 }),
    ];
    expect((await blocksOf([page])).map(({ kind }) => kind)).toEqual(["table", "heading", "paragraph"]);
  });
});

describe("a table over several pages", () => {
  const first = [
    ...header(600),
    ...row(620, ["R-1", "A base shall/stand.", "1"]),
    ...row(650, ["R-2", "A lamp shall glow in", "2"]),
  ];
  const rest = (y) => [
    ...row(y, ["", "Europe.//It shall not smoke."]),
    ...row(y + 44, ["R-3", "A wick shall burn.", "3"]),
  ];
  const whole = [
    HEADER,
    "R-1|A base shall stand.|1",
    "R-2|A lamp shall glow in Europe. It shall not smoke.|2",
    "R-3|A wick shall burn.|3",
  ];

  it("mends a split row, whether or not the header is repeated", async () => {
    expect(await layout([first, rest(200)])).toEqual([whole]);
    expect(await layout([first, [...header(180), ...rest(200)]])).toEqual([whole]);
  });

  it("follows the margins of facing pages", async () => {
    const shifted = [...header(180), ...rest(200)].map((text) => ({ ...text, x: text.x + 70 }));
    expect(await layout([first, shifted])).toEqual([whole]);
  });

  it("goes on past a footnote and a second caption", async () => {
    const note = { text: "1 Bases are old.", x: 72, y: 700, size: 8 };
    const caption = { text: "Table 1 (continued)", x: 72, y: 160 };
    expect(
      (
        await layout([
          [...first, note],
          [caption, ...header(180), ...rest(200)],
        ])
      )[0],
    ).toEqual(whole);
  });

  it("keeps its header below a note that spans the columns", async () => {
    const note = "Lamps have been in use for a very long time indeed, and wicks for longer.";
    const next = [...column([note], { y: 200 }), ...row(220, ["R-3", "A wick shall burn.", "3"])];
    expect((await layout([first, next])).slice(1)).toEqual([note, [HEADER, "R-3|A wick shall burn.|3"]]);
  });

  it("keeps a header that opens most pages, and the text that opens the others", async () => {
    const pages = [1, 2, 3].map((page) => [
      ...header(80),
      ...row(100, [`R-${page}`, `Lamp ${"ABC"[page - 1]} shall glow.`, "1"]),
    ]);
    const last = column(["Wicks are old. Every lamp that has one", "shall be kept dry."], { y: 80 });
    expect(await layout([...pages, last])).toEqual([
      [HEADER, "R-1|Lamp A shall glow.|1", "R-2|Lamp B shall glow.|1", "R-3|Lamp C shall glow.|1"],
      "Wicks are old. Every lamp that has one shall be kept dry.",
    ]);
  });
});

it("leaves out contents whose pages are counted by chapter", async () => {
  const contents = column(["CONTENTS", "", "1 Scope .......... 1-1", "", "1.1 Wicks .......... 1-2"], { font: "bold" });
  const body = [
    ...column(["1 Scope"], { y: 76, font: "bold" }),
    ...column(["A lamp shall glow, whatever the weather and the time of the day or the night."]),
  ];
  expect(await layout([contents, body], 2)).toContain("1 Scope .......... 1-1");
  expect(await layout([contents, body])).toEqual(await layout([body]));
  const { provisions } = await readStandard(pdfOf([contents, body]), "lamp.pdf");
  expect(provisions.map(({ label }) => label)).toEqual(["Requirement 1-1"]);
});

it("leaves out contents that list requirements over several lines", async () => {
  const contents = column([
    "Contents",
    "1 Scope .......... 2",
    "[R_1] A lamp shall glow for as long as there",
    "is oil, and shall not smoke . 2",
    "[R_2] A wick shall burn .......... 2",
  ]);
  expect(await layout([contents, column(["A lamp shall glow."])])).toEqual(["A lamp shall glow."]);
});

it("makes no table of keywords that are drawn after their sentences", async () => {
  const items = [
    [100, "A lamp", 106, "in the dark."],
    [112, "A wick", 105, "in the rain."],
  ] as const;
  const page = [
    ...items.flatMap(([y, start, x, end]) => [
      { text: start, x: 72, y },
      { text: end, x: x + 31, y },
    ]),
    ...items.map(([y, , x]) => ({ text: "MUST", x, y, font: "bold" as const })),
  ];
  expect((await layout([page])).join(" ")).toBe("A lamp MUST in the dark. A wick MUST in the rain.");
});

it("takes the size of the text from outside the tables", async () => {
  const cell = Array(12).fill("a lamp shall glow for as long as there is any oil").join("/");
  const page = [
    ...column(
      [
        "Lamps have been in use for a very long time",
        ...Array(5).fill("indeed, and so have wicks, and so has oil"),
        "",
        "Oil comes next",
      ],
      { size: 11 },
    ),
    ...row(300, ["ID", "Requirement", "Level"], { size: 8 }),
    ...row(320, ["R-1", cell, "1"], { size: 8 }),
  ];
  const kinds = async (edition?) => (await blocksOf([page], edition)).map(({ kind }) => kind);
  expect(await kinds(2)).toContain("heading");
  expect(await kinds()).toEqual(["paragraph", "paragraph", "table"]);
});
