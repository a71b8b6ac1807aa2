import { describe, expect, it } from "vitest";
import { readStandard } from "@/server/standards/read-standard";

const read = (text) => readStandard(Buffer.from(text), "spec.txt");
const summary = ({ provisions }) => provisions.map((each) => `${each.section}: ${each.text}`);
const turn = (page) =>
  `\n\nDoe                  Informational                  [Page ${page}]\n\f\nRFC 99999            Lantern Protocol            June 2031\n\n`;

const PAGINATED = `Lantern Working Group                                  J. Doe
Request for Comments: 99999                         June 2031

                      The Lantern Protocol

Table of Contents

   1.  Lamps that MUST glow . . . . . . . . . . . . . . . . 1
   2.  Frames . . . . . . . . . . . . . . . . . . . . . . . 2

1.  Lamps

   Every implementation has a lamp.  A lamp that is lit by an imple-
   mentation MUST send a keep-${turn(1)}   alive frame.  It SHOULD then rest.

   A frame MUST hold:

   o  a serial number${turn(2)}   o  a tint

2.  Frames

2.1.tint_field

   Tint:  3 bits

      MUST be 0.

   +-+-+-+-+-+-+-+-+
   |Tint |  Serial |
   +-+-+-+-+-+-+-+-+

   +=======+==================+
   | Field | Use              |
   +=======+==================+
   | Long  | A sender MUST    |${turn(3)}   | tint  | set it.          |
   +-------+------------------+
   | Pad   | MAY be absent.   |
   +-------+------------------+

   tint = %x0  ; MUST be zero

Appendix A.  Oils

A.1.  Colza

   |  Oil MUST be
   |  pure.
`;

describe("RFC text", () => {
  it("reads through pages, hyphenation, lists, tables and figures", async () => {
    const document = await read(PAGINATED);
    expect(document).toMatchObject({ title: "The Lantern Protocol", designation: "RFC 99999", format: "text" });
    expect(document.sections.map((each) => `${each.number}<${each.parent}`)).toEqual([
      "1<null",
      "2<null",
      "2.1<2",
      "A<null",
      "A.1<A",
    ]);
    expect(summary(document)).toEqual([
      "1: A lamp that is lit by an implementation MUST send a keep-alive frame.",
      "1: It SHOULD then rest.",
      "1: A frame MUST hold: a serial number; a tint",
      "2.1: Tint: 3 bits; MUST be 0.",
      "2.1: Field: Long tint; Use: A sender MUST set it.",
      "2.1: Field: Pad; Use: MAY be absent.",
      "A.1: Oil MUST be pure.",
    ]);
    expect(document.provisions.slice(0, 2).map((each) => each.page)).toEqual([1, 2]);
    expect(document.strayKeywords).toMatchObject([{ section: "2.1", keyword: "MUST" }]);
  });

  it("reads the same without form feeds", async () => {
    expect(await read(PAGINATED.replaceAll("\f", ""))).toEqual(await read(PAGINATED));
  });
});

describe("text with no indentation", () => {
  it("tells headings from wrapped lines and list items", async () => {
    const document = await read(`1. LAMPS

A lamp listens on port
25 (LAMP).  It must answer.

A lamp must carry:

1. Oil

2. Matches

1.1. Wicks          A wick that is
dry must be soaked.

1.2 The base shall be round.

2. STORAGE
Lamps must be kept dry.
`);
    expect(summary(document)).toEqual([
      "1: It must answer.",
      "1: A lamp must carry: 1. Oil; 2. Matches",
      "1.1: A wick that is dry must be soaked.",
      "1.2: The base shall be round.",
      "2: Lamps must be kept dry.",
    ]);
  });

  it("reads underlined headings and labels", async () => {
    const document = await read("Lamps\n=====\n\nRule 1-1: A lamp shall glow.\nRule 1-2: It shall cool.\n");
    expect(document.provisions.map((each) => [each.section, each.label])).toEqual([
      ["lamps", "Rule 1-1"],
      ["lamps", "Rule 1-2"],
    ]);
  });

  it("drops a running header, but not a sentence that recurs at the top of a page", async () => {
    const pages = (top) => [1, 2, 3].map((page) => `${top}\n\nLamp ${page} must glow.\n\n- ${page} -\n`).join("\f");
    const passages = (await read(pages("Lantern Standard"))).sections.flatMap((each) => each.passages);
    expect(passages.map((each) => each.text)).toEqual(["Lamp 1 must glow.", "Lamp 2 must glow.", "Lamp 3 must glow."]);
    expect((await read(pages("Oil must be pure."))).provisions).toHaveLength(6);
  });
});
