import { describe, expect, it } from "vitest";
import { findMentions } from "@/server/standards/mentions";
import { readStandard } from "@/server/standards/read-standard";
import { Standard } from "@/server/standards/standard";

const read = (source, name = "lamp.md") => readStandard(Buffer.from(source), name);
const normative = ({ provisions }) => provisions.filter(({ modality }) => modality);
const textsOf = async (source, name) =>
  normative(await read(source, name)).map(({ label, text }) => `${label} = ${text}`);
const labelsOf = async (source) => normative(await read(source)).map(({ label }) => label);
const namerOf = async (source, name) => {
  const standard = new Standard("LAMP", "1", await read(source, name));
  return (request) =>
    findMentions(request, standard).map(({ label }) => standard.named(label)[0]?.label ?? `unknown ${label}`);
};

describe("AUTOSAR's corner brackets", () => {
  const SOURCE = `## 6 Requirements Tracing
| Requirement | Description | Satisfied by |
|---|---|---|
| [SRS_Lmp_00100] | A lamp shall go out | [SWS_Lmp_00001] |

## 7 Lamps
The rules are as follows:

[SWS_Lmp_00001] ⌈Lmp_Stop shall shut the valve after ⌊t/2⌋ ms, as

[SWS_Lmp_00002] Says it is to.⌋ (SRS_Lmp_00100,

SRS_Lmp_00101) A wick shall be dry. [SWS_Lmp_00002] Timing ⌈

| Name: | Lmp_Stop |
|---|---|
| Delay: ⌋ () | 4 ms |

The delay is explained elsewhere [TR_Oil_00009].`;

  it("bound a requirement across paragraphs, and leave the rest of a paragraph to be read", async () => {
    expect(await textsOf(SOURCE)).toEqual([
      "SWS_Lmp_00001 = Lmp_Stop shall shut the valve after ⌊t/2⌋ ms, as [SWS_Lmp_00002] Says it is to.",
      expect.stringMatching(/^Requirement 7-\d = A wick shall be dry\.$/),
      "SWS_Lmp_00002 = Timing: Name: | Lmp_Stop; Delay: | 4 ms",
    ]);
  });

  it("are followed by references", async () => {
    const [first] = normative(await read(SOURCE));
    expect(first.references.map(({ words }) => words)).toEqual(["SWS_Lmp_00002", "SRS_Lmp_00100", "SRS_Lmp_00101"]);
  });

  it.each([
    ["a TeX font", "[constr_1001] Oil dOil shall be in Oil.c\n\nand be pure.c(RS_- Lmp_00001)"],
    [
      "a converter",
      "[constr_1001] Oil glyph[ceilingleft] Oil shall be in Oil.c and be pure. glyph[floorright] (RS_Lmp_00001)",
    ],
    [
      "upstream requirements",
      "[constr_1001] Oil\n\nUpstream requirements: RS_Lmp_00001\n\ndOil shall be in Oil.c\n\nand be pure.c",
    ],
  ])("are read with %s", async (_, source) => {
    expect(normative(await read(`## 1 Oil\n${source}\n\nOil is sold by the litre.`))).toMatchObject([
      {
        label: "constr_1001",
        text: "Oil: Oil shall be in Oil.c and be pure.",
        references: [{ words: "RS_Lmp_00001" }],
      },
    ]);
  });

  it("end with their section where the closing one is lost", async () => {
    const closed = "[SWS_Lmp_00001] ⌈Oil burns.⌋ ()\n\n[SWS_Lmp_00002] ⌈Oil smells.⌋ ()";
    expect(
      (await textsOf(`## 1 Oil\n${closed}\n\n[SWS_Lmp_00003] ⌈Oil flows.\n## 2 Wicks\nA wick is short.`)).at(-1),
    ).toBe("SWS_Lmp_00003 = Oil flows.");
  });

  it("are not a formula's", async () => {
    expect(await labelsOf("## 1 Oil\nOil shall be pure. [KNUTH1997] ⌈n/2⌉ and ⌊n/3⌋ are its bounds.")).toEqual([
      "Requirement 1-1",
    ]);
  });

  it("give labels that a request can name", async () => {
    expect((await namerOf(SOURCE))("Cover SWS_Lmp_00002 and sws_lmp_00077 in Lmp.c")).toEqual([
      "SWS_Lmp_00002",
      "unknown sws_lmp_00077",
    ]);
  });
});

describe("OGC's boxes", () => {
  const table = (...rows) => `<table>${rows.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`;
  const SOURCE = `<h2>1. Lamps</h2>
    ${table(["Requirements class 1", "Core"], ["Normative statements", "Requirement 1: /req/core/lit"])}
    ${table(["Requirement 1", "/req/core/lit"], ["A", "A lamp SHALL be lit."], ["B", "It SHOULD be bright."])}
    ${table(["Recommendation 1", "/rec/core/oil Oil SHOULD be pure."])}
    ${table(["Requirement 2"], ["Identifier", "/req/core/lit-again"], ["Included in", "Core"], ["Statement", "A lamp SHALL relight."])}
    ${table(["Abstract test A.1", "/conf/core/lit"], ["Test method", "The tester SHALL look."])}`;

  it("hold their parts, and no bookkeeping", async () => {
    expect(await textsOf(SOURCE, "lamp.html")).toEqual([
      "Requirement 1 = A: A lamp SHALL be lit. B: It SHOULD be bright.",
      "Recommendation 1 = Oil SHOULD be pure.",
      "Requirement 2 = A lamp SHALL relight.",
    ]);
  });

  it("answer to their identifiers", async () => {
    const named = await namerOf(SOURCE, "lamp.html");
    expect(named("Fix /req/core/lit-again, `/rec/core/oil` and /req/core/lit-up in req/core/lit.py")).toEqual([
      "Requirement 2",
      "Recommendation 1",
      "unknown req/core/lit-up",
    ]);
  });
});

describe("OpenFastTrace's items", () => {
  const SOURCE = `### Light
\`feat~light~1\`

A lamp gives light.

Needs: req
### Wick
\`req~wick.trim~2\`
Status: approved

The wick is trimmed when it is:

1. Covers: too long
2. bent

Rationale:

A long wick may smoke.

Covers:

* [feat~light~1](#light)
* \`feat~safety~1\`

Needs: impl, utest

Oil shall be pure.`;

  it("hold their description alone", async () => {
    const document = await read(SOURCE);
    expect(normative(document)).toMatchObject([
      { label: "feat~light~1", text: "A lamp gives light." },
      {
        label: "req~wick.trim~2",
        text: "The wick is trimmed when it is: 1. Covers: too long; 2. bent",
        references: [
          { kind: "provision", label: "feat~light~1" },
          { kind: "document", words: "feat~safety~1" },
        ],
      },
      { printedLabel: false, text: "Oil shall be pure." },
    ]);
    expect(document.strayKeywords).toEqual([]);
  });

  it("stand in a table's cells, and leave the row's other keywords a provision", async () => {
    const source =
      "## 1 Oil\n| Name | Use |\n|-|-|\n| level | It MUST be sent. dsn~level~1 MUST be positive. Needs: impl |";
    expect(await textsOf(source)).toEqual([
      "dsn~level~1 = level: MUST be positive.",
      expect.stringContaining("MUST be sent"),
    ]);
  });

  it("are named with their revision", async () => {
    expect((await namerOf(SOURCE))("Implement req~wick.trim~2, not req~wick.trim~1.")).toEqual([
      "req~wick.trim~2",
      "unknown req~wick.trim~1",
    ]);
  });
});

describe("worded ids", () => {
  const SOURCE = `## 1 Lamps
* [tck-id-lamp-lit] A lamp MUST be lit by one of:
  * a match
  * a spark
* [tck-id-lamp-lit-v2] A lamp MAY flicker. [tck-id-oil-pure] Oil MUST be pure.`;

  it("hold the text up to the next, with its list", async () => {
    expect(await textsOf(SOURCE)).toEqual([
      "tck-id-lamp-lit = A lamp MUST be lit by one of: a match; a spark",
      "tck-id-lamp-lit-v2 = A lamp MAY flicker.",
      "tck-id-oil-pure = Oil MUST be pure.",
    ]);
  });

  it("are named whole, or reported", async () => {
    expect((await namerOf(SOURCE))("Do [tck-id-lamp-lit-v2], TCK-ID-OIL-PURE and tck-id-lamp-lit-twice.")).toEqual([
      "tck-id-lamp-lit-v2",
      "tck-id-oil-pure",
      "unknown tck-id-lamp-lit-twice",
    ]);
  });

  it("are not the keys of a bibliography, or the names of headers", async () => {
    const source = `## 1 Lamps\nX-Lamp-Oil: This MUST be sent.\n\nX-Lamp-Wick: This MUST be kept.\n\n[I-D.lamp-oil] Oil, 2020.\n\n[I-D.lamp-wick] Wicks, 2021.`;
    expect(await labelsOf(source)).toEqual(["Requirement 1-1", "Requirement 1-2"]);
  });
});

describe("a label scheme", () => {
  it.each([
    "ASN.1 Identifier: 1.3.6.1",
    "## Annex B Oil\n### B1.1 Buying\nOil is sold by the litre.\n### B1.2 Storing\nOil keeps for a year.",
    "V18.0.0 May 2024 First published for all members\n\nV18.1.0 June 2024 Published again with small changes",
    "| Name | Description |\n|---|---|\n| ANGLE_1 | The first of the angles. |\n| ANGLE_2 | The second of the angles. |",
  ])("is not %s", async (text) => {
    expect(await labelsOf(`## 1 Lamps\nA lamp shall be lit.\n\n${text}`)).toEqual(["Requirement 1-1"]);
  });

  it.each([
    ["SEC-1: Passwords are hashed.\n\nSEC-2: Sessions expire.", ["SEC-1", "SEC-2"]],
    [
      "### SEC-1: Hashing\nPasswords are hashed with salt.\n### SEC-2: Expiry\nSessions end after an hour.",
      ["SEC-1", "SEC-2"],
    ],
    [
      [1, 2, 3, 4, 5].map((n) => `LAMP00${n}: Lamp ${n} shall glow.`).join("\n\n"),
      [1, 2, 3, 4, 5].map((n) => `LAMP00${n}`),
    ],
    ["SEC_010 Passwords shall be hashed.", ["SEC_010"]],
    ["SEC-1: Passwords shall be hashed.", ["SEC-1"]],
  ])("is %s", async (text, labels) => {
    expect(await labelsOf(`## 1 Lamps\n${text}`)).toEqual(labels);
  });
});
