import { describe, expect, it } from "vitest";
import { findMentions, namesStandard } from "./mentions";
import { readStandard } from "./read-standard";
import { Standard } from "./standard";

const SOURCE = `# RFC 99999 Lantern Protocol
## 4 Lamps
### 4.2 Lamp body
#### 4.2.1 Wick care
Rule 4.2.1-1: A wick shall burn.

Rule 4.2.1-2: A wick shall be trimmed.
### 4.8 Shades
${[1, 2, 3, 4, 5, 12].map((number) => `Rule 4.8-${number}: Shade ${number} shall tilt.`).join("\n\n")}
## 5 Oil
### 5.1 Buying
Oil shall be pure [OIL-5.1-1]. Oil shall be fresh [OIL-5.1-2].
### 5.2 Storing
REQ-12: Oil shall be cool.
### 5.3 Pouring
Oil shall be poured slowly.
### Spills
A spill shall be wiped.
## Appendix A. Tables
### A.1 Sizes
`;
const standard = new Standard("LAMP-STD", "2.0", await readStandard(Buffer.from(SOURCE), "lamp.md"));
const named = (text) =>
  findMentions(text, standard).map(
    (each) => each.label ?? (each.kind === "section" ? `§${each.section}` : `<${each.words}>`),
  );

describe("findMentions", () => {
  it.each([
    ["meet rule\u00a04.2.1\u20111.", ["Rule 4.2.1-1"]],
    ["Rule 4.8-12", ["Rule 4.8-12"]],
    ["Rule 4.8 - 2", ["Rule 4.8-2"]],
    ["[oil-5.1-2] and requirement req-12", ["OIL-5.1-2", "REQ-12"]],
    ["Requirement 5.3-1, Requirement spills-1", ["Requirement 5.3-1", "Requirement spills-1"]],
    ["Rule 4.8-1@0123abcdef01", ["Rule 4.8-1@0123abcdef01"]],
    [
      "Rule 9.9-9, GAS-9.9-9, REQ-99 and Requirement spills-7",
      ["Rule 9.9-9", "GAS-9.9-9", "REQ-99", "Requirement spills-7"],
    ],
    ["use UTF-8 and SHA-256 in req2, as of version 5.1", []],
    ["Rules 4.2.1-1 and 4.2.1-2", ["Rule 4.2.1-1", "Rule 4.2.1-2"]],
    ["Rule 4.8-1, 4.8-3, and 4.8-77", ["Rule 4.8-1", "Rule 4.8-3", "Rule 4.8-77"]],
    ["Rules 4.8-1, -3 and 5", ["Rule 4.8-1", "Rule 4.8-3", "Rule 4.8-5"]],
    ["Rules 4.8-1 to 4.8-3", ["Rule 4.8-1", "Rule 4.8-2", "Rule 4.8-3"]],
    ["Rule 4.8-4 through Rule 4.8-12", ["Rule 4.8-4", "Rule 4.8-5", "Rule 4.8-12"]],
    ["Rules 4.8-1\u20134.8-3", ["Rule 4.8-1", "Rule 4.8-2", "Rule 4.8-3"]],
    ["Rule 4.8-1\u2013Rule 4.8-3", ["Rule 4.8-1", "Rule 4.8-2", "Rule 4.8-3"]],
    ["Rule 4.8-1 and 5.1-2", ["Rule 4.8-1", "Rule 5.1-2"]],
    ["set the tilt of Rule 4.8-1 to 3", ["Rule 4.8-1"]],
    ["fix 4.2.1-2 and comply with 9.9-9", ["Rule 4.2.1-2", "9.9-9"]],
    ["the Rule 4.2.1 provisions", ["§4.2.1"]],
    ["Rule 4.8", ["§4.8"]],
    ["the Rule 7.7 provisions", ["§7.7"]],
    ["§5.1, sec. 5.2, clause 5.3 and Chapter 4.", ["§5.1", "§5.2", "§5.3", "§4"]],
    ["Appendix A.1, Annex B and section 77", ["§A.1", "§B", "§77"]],
    ["sections 5.1 (Buying) and 5.9", ["§5.1", "§5.9"]],
    ["sections 5.1-5.3", ["§5.1", "§5.2", "§5.3"]],
    ["comply with 5.1-5.3", ["§5.1", "§5.2", "§5.3"]],
    ["section 5.1 and 4.8-2", ["§5.1", "Rule 4.8-2"]],
    ["raise the limit of section 5.1 to 126", ["§5.1"]],
    ["comply with 5.2, per 5.3", ["§5.2", "§5.3"]],
    ["RFC 99999 5.2", ["§5.2"]],
    ["lamp std 2.0 5.2", ["§5.2"]],
    ['section "Wick care", the Spills section and section "Fuses"', ["§4.2.1", "§spills", "§Fuses"]],
    ["Section 4 of [RFC3629]", ["<Section 4 of [RFC3629]>"]],
    ["RFC 3629, section 4 and section 5.1", ["<RFC 3629, section 4>", "§5.1"]],
    ["Section 4 of [RFC99999], and LAMP-STD, section 5", ["§4", "§5"]],
    ["read buf[0] in this section a second time", []],
  ])("reads %j", (text, expected) => {
    expect(named(text)).toEqual(expected);
  });

  it("keeps the text's own words", () => {
    expect(findMentions("See RULE\u00a04.8\u20112.", standard)).toEqual([
      { kind: "provision", label: "Rule 4.8-2", words: "RULE\u00a04.8\u20112" },
    ]);
  });

  it("finds every label and instance id of the document", () => {
    for (const { label, instanceId } of standard.document.provisions) {
      expect(named(`Meet (${label.toUpperCase()}), then ${instanceId}.`)).toEqual([label, instanceId]);
    }
  });

  it("takes conditional requirements into a range", async () => {
    const source = ["Requirement 1.1", "Conditional Requirement 1.2.1", "Requirement 1.3"].map(
      (label) => `${label}: A shall b.`,
    );
    const numbered = new Standard("N", "1", await readStandard(Buffer.from(source.join("\n\n")), "n.md"));
    expect(findMentions("Requirements 1.1-1.3", numbered).map((each) => each.label)).toEqual([
      "Requirement 1.1",
      "Conditional Requirement 1.2.1",
      "Requirement 1.3",
    ]);
  });

  it("prefers a label to the section with the same number, and invents neither", async () => {
    const source = "# 1 One\n\nRule 1: A shall b.\n\nRule 2: C shall d.\n\n# 3 Three";
    const plain = new Standard("P", "1", await readStandard(Buffer.from(source), "p.md"));
    expect(findMentions("the Rule 1 provisions and Rule 3", plain).map((each) => each.label)).toEqual([
      "Rule 1",
      "Rule 3",
    ]);
  });
});

describe("namesStandard", () => {
  it.each([
    ["as lamp std requires", "lamp std"],
    ["follow rfc99999.", "rfc99999"],
    ["follow RFC 999990", null],
    ["edit src/lamp-std.ts", null],
  ])("reads %j", (text, words) => {
    expect(namesStandard(text, standard)).toBe(words);
  });
});
