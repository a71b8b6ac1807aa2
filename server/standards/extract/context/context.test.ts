import { describe, expect, it } from "vitest";
import { applyCorrections } from "@/server/standards/corrections/apply";
import { readStandard } from "@/server/standards/read-standard";
import { standardFrom } from "@/tests/support/standard";

/** The context of the last provision that has the words. */
async function contextOf(words, body, name = "pump.md") {
  const { provisions } = await readStandard(Buffer.from(body), name);
  return provisions.findLast(({ text }) => text.includes(words)).context ?? "";
}
const under = (body) => `# Pump\n\n## Priming\n\n${body}`;

describe("a provision's context", () => {
  it.each([
    [
      "a sentence with its own subject",
      "Water is heavy. A controller MUST stop a dry pump within one second of the alarm.",
    ],
    [
      "a pronoun that the sentence explains",
      "Water is heavy. If a controller sees a dry pump, it MUST stop that pump.",
    ],
    ["an empty it", "Water is heavy. It is RECOMMENDED that controllers log every start of a pump."],
    ["this specification", "Water is heavy. Controllers that follow this specification MUST log every start."],
    ["a heading that adds nothing", "The priming valve MUST open within one second."],
  ])("is empty for %s", async (_, body) => expect(await contextOf("", under(body))).toBe(""));

  it.each([
    ["It MUST be metal.", "A filter guards the inlet."],
    ["Otherwise, a controller MUST wait.", "If a tank is full, a controller starts."],
    ["Such a frame MUST be dropped.", "A frame can arrive late."],
    ["This MUST be logged.", "Sometimes a valve sticks."],
    ["The controller MUST NOT restart a pump for one minute.", "If a pump runs dry, the controller stops it."],
  ])("gives the sentence before %s", async (sentence, before) => {
    expect(await contextOf(sentence, under(`Water is heavy. ${before} ${sentence}`))).toBe(`Priming › ${before}`);
  });

  it("goes back to the sentence that names the thing", async () => {
    expect(
      await contextOf("even", under("A counter tells the strokes. Water is heavy. This counter MUST be even.")),
    ).toBe("Priming › A counter tells the strokes.");
    expect(
      await contextOf("clean", under("A filter guards the inlet. It is round. It is red. It MUST be clean.")),
    ).toBe("Priming › A filter guards the inlet. … It is red.");
  });

  it("names the field that a paragraph stands under, and never its neighbour", async () => {
    const body = under(
      "- `inlet` object\n\n  - `rate` int\n\n    This value MUST be positive.\n\n  If given, it MUST be sealed.\n\n- `outlet` object\n\n  This field MUST be open.",
    );
    expect(await contextOf("positive", body)).toBe("Priming › `inlet` object › `rate` int");
    expect(await contextOf("sealed", body)).toBe("Priming › `inlet` object");
    expect(await contextOf("open", body)).toBe("Priming › `outlet` object");
  });

  it("gives a bare keyword its lead-in, its heading and that heading's parent", async () => {
    const body = "# Pump\n\n## Nameplate\n\n### serial\n\n- Type: String\n- Constraints:\n  - REQUIRED";
    expect(await contextOf("REQUIRED", body)).toBe("Nameplate › serial › Constraints");
  });

  it("gives a definition its term", async () => {
    const body =
      "<h1>Priming</h1><dl><dt>rate</dt><dd>MAY vary.</dd><dt>head</dt><dd>In metres. It MUST be positive.</dd></dl>";
    expect(await contextOf("positive", body, "pump.html")).toBe("Priming › head");
  });

  it("takes a line that stands as a heading, but not one that is displayed", async () => {
    const body = "For example:\n\n```\nx\n```\n\n**`flush`**\n\nWater is heavy.\n\nThe value MUST be odd.";
    expect(await contextOf("odd", under(body))).toBe("Priming › `flush`");
    expect(await contextOf("odd", under("Names match:\n\n`[a-z]+`\n\nThe value MUST be odd."))).toBe("Priming");
  });

  it("tells apart the same words under the same title", async () => {
    const part = (name) =>
      `## ${name} Object\n\n### Fields\n\n| Name | Use |\n|-|-|\n| id | REQUIRED. Its ${name} key. |\n\nThis object MAY be extended.\n\n`;
    const body = `# Pump\n\n${part("Valve")}${part("Tank")}`;
    expect(await contextOf("Valve key", body)).toBe("Valve Object › Fields");
    expect(await contextOf("extended", body)).toBe("Tank Object › Fields");
  });

  it("explains a lead-in that the text starts with", async () => {
    const body = under("A user can ask for a flush. If a pump supports this, it:\n\n- MUST open every valve.");
    expect(await contextOf("every valve", body)).toBe("Priming › A user can ask for a flush.");
  });

  it("is given to a provision that a reviewer adds", async () => {
    const text = "It has to be metal.";
    const stored = await standardFrom(`## 1 Priming\n\nA pump MUST have a filter. ${text}`);
    const addition = { action: "add", section: "1", label: "Rule 1-9", text, modality: "SHALL", reason: "It binds." };
    expect(applyCorrections(stored, [addition]).named("Rule 1-9")).toMatchObject([
      { context: "Priming › A pump MUST have a filter." },
    ]);
  });

  it("stays short, and leaves the text and its particulars alone", async () => {
    const body = under(`A \`filter\` of 40 mm ${"and more ".repeat(80)}guards the inlet. It MUST be metal.`);
    const [provision] = (await readStandard(Buffer.from(body), "pump.md")).provisions;
    expect(provision).toMatchObject({ text: "It MUST be metal.", values: [], identifiers: [], condition: null });
    expect(provision.context).toMatch(/^Priming › A `filter` of 40 mm .{200,270} …$/);
  });
});
