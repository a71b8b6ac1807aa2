import { describe, expect, it } from "vitest";
import { readStandard } from "@/server/standards/read-standard";

const read = (body, name = "spec.md") => readStandard(Buffer.from(body), name);
const BCP14 = 'The key words "MUST", "SHOULD" and "MAY" are used as in BCP 14.';

describe("extraction", () => {
  it("gives a labelled item the lead-in that holds its subject or its condition", async () => {
    const { provisions } = await read(
      "A lit lamp\n\n- MUST glow [L-1.1-1].\n\nIf it is dark:\n\n- It MUST be lit [L-1.1-2].",
    );
    expect(provisions).toMatchObject([
      { label: "L-1.1-1", text: "A lit lamp MUST glow." },
      { label: "L-1.1-2", text: "If it is dark: It MUST be lit.", condition: "if it is dark" },
    ]);
  });

  it("lets an appendix repeat a number in another base, but not change it", async () => {
    const count = async (value) =>
      (await read(`## 1 A\n\nA code MUST be 128 [L-1.1-1].\n\n## Appendix B\n\n[L-1.1-1] A code MUST be ${value}.`))
        .provisions.length;
    expect([await count("0x80"), await count("0x81")]).toEqual([1, 2]);
  });

  it("takes no part number for a label, and no date for a section number", async () => {
    const { provisions } = await read("## 7 March 2019\n\nA lamp MUST glow.\n\nXC2S50-5 Small\n\nXC2V40-4 Large");
    expect(provisions.map(({ label }) => label)).toEqual(["Requirement 7-march-2019-1"]);
  });

  it("tells a table of names from a table of statements", async () => {
    const labels = async (header) =>
      (await read(`It MUST glow.\n\n| ${header} |\n|-|-|\n| OIL-1 | Kept cool |\n| OIL-2 | Kept dry |`)).provisions
        .filter(({ printedLabel }) => printedLabel)
        .map(({ label }) => label);
    expect([await labels("Oil | Status"), await labels("ID | Care")]).toEqual([[], ["OIL-1", "OIL-2"]]);
  });

  it("lists each lower-case keyword that BCP 14 denies force, with whole words around it", async () => {
    const words = "extraordinarily ".repeat(9);
    const document = await read(`## 1 A\n\n${BCP14} A lamp MUST glow.\n\n## 2 B\n\n${words}one must look ${words}`);
    expect(document.lowerCaseKeywords).toEqual([
      {
        section: "2",
        keyword: "must",
        context: expect.stringMatching(/^(extraordinarily )+one must look( extraordinarily)+$/),
      },
    ]);
  });
});
