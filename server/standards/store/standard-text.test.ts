import { describe, expect, it } from "vitest";
import { FRAME_STANDARD } from "@/tests/support/standard";
import type { Section } from "../document";
import { partsOf, standardOutline, standardPart } from "./standard-text";
import { addStandard } from "./standards";

const frame = { id: "FRAME", revision: "1" };
await addStandard({ ...frame, fileName: "frame.md", bytes: Buffer.from(FRAME_STANDARD), actor: "test" });

const section = (number: string, passages: number, parent: string | null = null): Section => ({
  number,
  title: "",
  parent,
  passages: Array.from({ length: passages }, () => ({ kind: "paragraph", text: "Words.", marks: [] })),
});
const numbersIn = (sections: Section[]) => partsOf(sections).map((part) => part.map(({ number }) => number));

describe("the parts of a standard", () => {
  it("end at the next top-level section once they are long enough", () => {
    const sections = [section("1", 100), section("2", 60), section("2.1", 10, "2"), section("3", 1)];
    expect(numbersIn(sections)).toEqual([["1", "2", "2.1"], ["3"]]);
  });

  it("end inside a chapter that is too long for one", () => {
    const sections = [section("1", 1), section("1.1", 400, "1"), section("1.2", 5, "1")];
    expect(numbersIn(sections)).toEqual([["1", "1.1"], ["1.2"]]);
  });

  it("come with the provisions that they mark, and no others", async () => {
    const long = { id: "LONG", revision: "1" };
    const text = `# Long\n\n## 1 First\n\nRule 1-1: A node shall wait.\n\n${"Filler.\n\n".repeat(400)}## 2 Second\n\nRule 2-1: A node shall stop.\n`;
    await addStandard({ ...long, fileName: "long.md", bytes: Buffer.from(text), actor: "test" });
    expect((await standardOutline(long)).sections.at(-1)).toMatchObject({ number: "2", part: 1 });
    expect(await standardPart(long, 1)).toMatchObject({
      sections: [{ number: "2" }],
      provisions: [{ label: "Rule 2-1", modality: "SHALL" }],
    });
  });

  it("are refused past the last", async () => {
    await expect(standardPart(frame, 1)).rejects.toMatchObject({
      code: "NOT_FOUND",
      message: "FRAME 1 has no part 2.",
    });
  });
});

describe("the outline", () => {
  it("counts normative provisions, those of subsections included", async () => {
    const { sections } = await standardOutline(frame);
    const counts = Object.fromEntries(sections.map(({ number, provisions }) => [number, provisions]));
    expect(counts).toMatchObject({ "1": 0, "2": 4, "2.1": 3, "2.2": 1, "7": 18 });
  });

  it("names the stored revisions when asked for another", async () => {
    await expect(standardOutline({ id: "FRAME", revision: "9" })).rejects.toThrow("Onus has FRAME 1.");
  });
});
