import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "@/server/platform/errors";
import { documentSchema } from "./document";
import { MAX_STANDARD_BYTES } from "./limits";
import { readStandard } from "./read-standard";

const read = (text, name = "spec.md") => readStandard(Buffer.from(text), name);
const scope = (body) => read(`# Lantern\n\n## 1 Scope\n\n${body}\n`);
const provisions = async (body) => (await scope(body)).provisions;
const labelled = async (body) => (await provisions(body)).map((each) => [each.label, each.text]);
const texts = async (body) => (await provisions(body)).map((each) => each.text);
const BCP14 = 'The key words "MUST", "SHOULD" and "MAY" are used as in BCP 14.';

describe("printed labels", () => {
  it.each([
    ["Rule 1.2-1: A lamp shall glow.", "Rule 1.2-1"],
    ["**Rule 1.2-1** A lamp shall glow.", "Rule 1.2-1"],
    ["**Rule 1.2-1.** A lamp shall glow.", "Rule 1.2-1"],
    ["Rule\u00a01.2\u20111 \u2014 A lamp shall glow.", "Rule 1.2-1"],
    ["- REQ-12: A lamp shall glow.", "REQ-12"],
    ["[LAMP-3.1.2-1] A lamp shall glow.", "LAMP-3.1.2-1"],
    ["A lamp shall glow [LAMP-3.1.2-1].", "LAMP-3.1.2-1"],
    ["A lamp shall glow. **[LAMP-3.1.2-1]**", "LAMP-3.1.2-1"],
    ["A lamp shall glow (REQ-7).", "REQ-7"],
    ["V2.1.1 A lamp shall glow.", "V2.1.1"],
    ["**RULE 3.10**\n\nA lamp shall glow.", "RULE 3.10"],
    ["### Requirement 1.1.1\n\n> A lamp shall glow.\n\nLamps are nice.", "Requirement 1.1.1"],
    ["### REQ-4: Glow\n\nA lamp shall glow.\n\nRationale: it is dark.", "REQ-4"],
    ["| ID | Requirement |\n|-|-|\n| V2.1.1 | A lamp shall glow. |", "V2.1.1"],
    ["| # | Description |\n|-|-|\n| **2.1.1** | A lamp shall glow. |", "2.1.1"],
  ])("reads %j", async (body, label) => {
    expect(await labelled(body)).toEqual([[label, "A lamp shall glow."]]);
  });

  it("keeps every sentence of a labelled statement", async () => {
    expect(await texts("Rule 1-1: A lamp shall glow. It is red. It shall not hum.")).toEqual([
      "A lamp shall glow. It is red. It shall not hum.",
    ]);
  });

  it("separates statements that share a paragraph", async () => {
    expect(await labelled("Rule 1-1: A lamp shall glow\nRule 1-2: A wick shall burn, as in Rule 1-1.")).toEqual([
      ["Rule 1-1", "A lamp shall glow"],
      ["Rule 1-2", "A wick shall burn, as in Rule 1-1."],
    ]);
    expect(await labelled("A lamp MUST glow [L-1.1-1]. It MUST NOT hum [L-1.1-2]. It MAY blink.")).toEqual([
      ["L-1.1-1", "A lamp MUST glow."],
      ["L-1.1-2", "It MUST NOT hum."],
      ["Permission 1-1", "It MAY blink."],
    ]);
  });

  it.each([
    "UTF-8: names MUST use it.",
    "A name MUST be hashed [SHA-256].",
    "A lamp MUST glow as described in [LAMP-1.1-1].",
    "Rule 4-1 applies, and a lamp MUST glow.",
    "RSV1: this bit MUST be zero.",
    "A lamp MUST glow [GLOW-2019].\n\n## References\n\n[GLOW-2019] On glowing.",
  ])("sees no label in %j", async (body) => {
    expect((await provisions(body)).map((each) => each.label)).toEqual(["Requirement 1-1"]);
  });

  it("never generates a label that is printed, even further on", async () => {
    const found = await provisions("A lamp MUST glow.\n\nRequirement 1-1: A wick MUST burn.");
    expect(found.map((each) => [each.label, each.ordinal])).toEqual([
      ["Requirement 1-2", 2],
      ["Requirement 1-1", 1],
    ]);
  });

  it("keeps a label that is printed twice as two records, with a warning", async () => {
    const document = await scope("Rule 1-1: A lamp shall glow.\n\nRule 1-1: A lamp shall glow.");
    expect(new Set(document.provisions.map((each) => each.instanceId)).size).toBe(2);
    expect(document.warnings).toEqual([expect.stringContaining("Rule 1-1 is printed 2 times")]);
  });

  it("does not double what an appendix repeats, unless it says something else", async () => {
    const document = await scope(
      "Rule 1-1: A lamp shall glow.\n\nRule 1-2: A lamp shall have 2 wicks.\n\n## Appendix A. Summary\n\n| Label | Statement |\n|-|-|\n| Rule 1-1 | A lamp shall glow. |\n| Rule 1-2 | A lamp shall have 3 wicks. |",
    );
    expect(document.provisions.map((each) => `${each.label} in ${each.section}`)).toEqual([
      "Rule 1-1 in 1",
      "Rule 1-2 in 1",
      "Rule 1-2 in A",
    ]);
    expect(document.strayKeywords).toEqual([]);
  });

  it("gives a conditional requirement the condition above it", async () => {
    const found = await provisions(
      "### Condition 1.2\n\n> The lamp is portable.\n\n#### Conditional Requirement 1.2.1\n\n> It MUST have a handle.",
    );
    expect(found.map((each) => [each.modality, each.condition])).toEqual([
      [null, null],
      ["SHALL", "when the lamp is portable"],
    ]);
  });
});

describe("force", () => {
  it.each([
    ["A lamp MUST NOT hum.", "SHALL", true],
    ["A lamp MAY blink but MUST glow.", "SHALL", false],
    ["Humming is NOT RECOMMENDED.", "SHOULD", true],
    ["A handle is OPTIONAL.", "MAY", false],
    ["A lamp should glow.", "SHOULD", false],
    ["REQ-1: Lamps glow.", "SHALL", false],
    ["SEC-AUTH-01: Lamps are locked.", "SHALL", false],
    ["Rule 1-1: A lamp may blink only twice.", "SHALL", false],
    ["Rule 1-1: A lamp MAY only blink twice.", "SHALL", false],
    ["Requirement 1.1: A lamp SHOULD glow.", "SHOULD", false],
    ["Permission 1-1: A lamp shall blink.", "MAY", false],
    ["Observation 1-1: A lamp MUST NOT be feared.", null, false],
    ["Note: A lamp shall be admired.", null, false],
  ])("of %j is %s", async (body, modality, negated) => {
    const [first] = await provisions(`${body}\n\nRule 9-9: Wicks burn.`);
    expect(first).toMatchObject({ modality, negated });
  });

  it("ignores lower-case words where upper-case ones are reserved, and says so", async () => {
    const document = await scope(`${BCP14}\n\nA lamp MUST glow. One must admire it.`);
    expect(document.provisions.map((each) => each.text)).toEqual(["A lamp MUST glow."]);
    expect(document.strayKeywords).toEqual([]);
    expect(document.warnings).toEqual([expect.stringContaining("lower-case")]);
  });

  it("does not let one upper-case word silence a lower-case document", async () => {
    expect(await texts("A lamp shall glow. A wick shall burn. A handle is OPTIONAL.")).toHaveLength(3);
  });
});

describe("sentences and lists", () => {
  it.each([
    "A name MUST NOT begin with ../ or ./ in a path.",
    "A lamp MUST use oil, e.g. Colza, cf. Fig. 3.",
    "A lamp MUST log to `a. B` (or not. Really) at dusk.",
    "A lamp MUST glow",
  ])("keeps %j whole", async (sentence) => {
    expect(await texts(`Lamps are old. ${sentence}`)).toEqual([sentence]);
  });

  it("keeps a list with its lead-in", async () => {
    expect(await texts("A lamp MUST have:\n\n1. a wick\n   - trimmed\n2. a base\n\nLamps are old.")).toEqual([
      "A lamp MUST have: 1. a wick; trimmed; 2. a base",
    ]);
  });

  it("keeps a stronger item out of a weaker lead-in's shadow", async () => {
    const found = await provisions("Permission 1-1: A lamp MAY have:\n\n- A shade. It MUST be fireproof.");
    expect(found.map((each) => each.modality)).toEqual(["MAY", "SHALL"]);
  });

  it("gives an item the condition of its lead-in", async () => {
    expect(await provisions("When the lamp is lit:\n\n- The mode field MUST be 2.")).toMatchObject([
      { text: "When the lamp is lit: The mode field MUST be 2.", condition: "when the lamp is lit" },
    ]);
  });

  it("reads statements in quotations, HTML and headings, but not in comments or a contents list", async () => {
    expect(
      await texts(
        "- [1.1 Lamps MUST glow](#11)\n\n> A MUST b.\n\n<div>C <b>MUST</b> fit <length>.</div>\n\n<!-- D MUST e. -->\n\n### 1.1 Lamps MUST glow",
      ),
    ).toEqual(["A MUST b.", "C MUST fit <length>.", "Lamps MUST glow"]);
  });
});

describe("structure", () => {
  it("groups by section and kind, and a table's rows by table first", async () => {
    const [prose, first, second, other] = await provisions(
      "A lamp MUST glow.\n\n| Part | Rule of use |\n|-|-|\n| wick | MUST burn |\n| base | round |\n| shade | MAY tilt |\n\n## 2 More\n\nA lamp MUST cool.",
    );
    expect(first.text).toBe("Part: wick; Rule of use: MUST burn");
    expect(first.groups.map((group) => group.relation)).toEqual(["SAME_TABLE", "SAME_NORMATIVE_LIST"]);
    expect(second.groups[0]).toEqual(first.groups[0]);
    expect(first.groups[1]).toEqual(prose.groups[0]);
    expect(new Set([prose.groups[0].id, second.groups[1].id, other.groups[0].id]).size).toBe(3);
  });

  it("numbers every section uniquely", async () => {
    const { sections } = await scope(
      "A lamp MUST glow.\n\n### Errors\n\n## 2. Use\n\n### Errors\n\n## 2 Again\n\n## Annex B: Oils\n\n### B.1 Colza",
    );
    expect(sections.map((each) => `${each.number}<${each.parent}`)).toEqual([
      "lantern<null",
      "1<lantern",
      "errors<1",
      "2<lantern",
      "errors_2<2",
      "2_2<2",
      "B<lantern",
      "B.1<B",
    ]);
  });

  it("records references, broken ones too", async () => {
    const [first] = await provisions(
      "Rule 1-1: A lamp shall obey Rules 1-2 and 7-7, Section 1 and Section 4 of [RFC9999].\n\nRule 1-2: It shall glow.",
    );
    expect(first.references.map((each) => each.label ?? each.section ?? each.words)).toEqual([
      "Rule 1-2",
      "Rule 7-7",
      "1",
      "Section 4 of [RFC9999]",
    ]);
    expect(first.values).toEqual([]);
  });

  it.each([
    [
      "The tint field shall be 7 when flag Q is set.",
      { condition: "when flag Q is set", values: ["7"], identifiers: ["tint", "Q"] },
    ],
    [
      "If it is dark, a lamp shall send LAMP_ON as 0x1F.",
      { condition: "if it is dark", values: ["0x1F"], identifiers: ["LAMP_ON"] },
    ],
    ["The `wicks` list shall contain exactly three entries.", { count: 3, values: [], identifiers: ["wicks"] }],
    ["A lamp shall have at most 3 wicks.", { count: null, values: ["3"] }],
    ["A lamp shall have two or more wicks.", { count: null }],
    ["A lamp shall glow even if it is day.", { condition: null }],
    ["Rule 1-1: A lamp shall glow if lit. It shall stand upright.", { condition: null }],
  ])("reads the particulars of %j", async (body, expected) => {
    expect(await provisions(body)).toMatchObject([expected]);
  });

  it("lists the keywords that landed in no normative provision", async () => {
    const document = await scope(
      "A lamp MUST glow. It must be seen.\n\n```\n## 2 Sample\nx SHALL y\n```\n\nNote: A wick MUST NOT be wet.",
    );
    expect(document.strayKeywords.map((each) => `${each.section} ${each.keyword}`)).toEqual([
      "1 must",
      "1 SHALL",
      "1 MUST NOT",
    ]);
  });
});

describe("input", () => {
  it.each([
    [" \n", "a.md", /a\.md is empty/],
    ["", "a.txt", /a\.txt is empty/],
    ["A MUST b.", "a.rtf", /not in a supported format.*\.md.*\.txt/],
    [`Lamps glow. ${BCP14}`, "a.md", /no normative provisions/],
    [`${"> ".repeat(5000)}A MUST b.`, "a.md", /more than 32 levels/],
    [`${"*a **b ".repeat(40)}MUST${" b** a*".repeat(40)}`, "a.md", /more than 32 levels/],
    [
      Array.from({ length: 40 }, (_, depth) => `${" ".repeat(depth)}- A MUST have:`).join("\n\n"),
      "a.txt",
      /more than 32 nested/,
    ],
  ])("refuses bad input %#", async (text, name, message) => {
    await expect(read(text, name)).rejects.toThrow(message);
    await expect(read(text, name)).rejects.toBeInstanceOf(InputError);
  });

  it("refuses a file past the limit", async () => {
    await expect(readStandard(new Uint8Array(MAX_STANDARD_BYTES + 1), "a.md")).rejects.toThrow(/200 MB/);
  });

  it("reads a no-break space as a space", async () => {
    const text = "# Lamp care\n\n- A lamp MUST glow.";
    expect(await read(text.replaceAll(" ", "\u00a0"))).toEqual(await read(text));
  });

  it("uses the file name only for a missing title", async () => {
    expect((await read("A MUST b.", "specs/lamp.v2.md")).title).toBe("lamp.v2");
    expect(await read("# T\n\nA MUST b.", "one.md")).toEqual(await read("# T\n\nA MUST b.", "TWO.MD"));
  });

  const fragment = fc.constantFrom(
    "## 2 Use",
    "2.1.  Use",
    "### Rule 2-1",
    "Rule 1-1: A lamp MUST glow.",
    "A wick MUST burn:",
    "- oil",
    "  - it MUST be pure",
    "1. A base MAY tilt.",
    "Note: it MUST NOT hum.",
    "It MUST cool [L-1.1-1].",
    "| a | b |\n|--|--|\n| c | MUST fit |",
    "```",
    "    x MUST y",
    "> Quoted MUST too",
    "Plain words.",
    "",
    "",
  );
  const source = fc.array(fragment, { maxLength: 14 }).map((lines) => `A lamp MUST exist.\n\n${lines.join("\n")}\n`);

  it.each(["a.md", "a.txt"])("reads %s alike however it was saved, and loses no MUST", async (name) => {
    await fc.assert(
      fc.asyncProperty(source, async (text) => {
        const document = documentSchema.parse(await read(text, name));
        expect(await read(`\ufeff${text.replaceAll("\n", "  \r\n")}`, name)).toEqual(document);
        expect(new Set(document.provisions.map((each) => each.instanceId)).size).toBe(document.provisions.length);
        const kept =
          document.provisions
            .map((each) => each.text)
            .join(" ")
            .split("MUST").length - 1;
        expect(kept + document.strayKeywords.length).toBeGreaterThanOrEqual(text.split("MUST").length - 1);
      }),
      { numRuns: 150 },
    );
  });
});
