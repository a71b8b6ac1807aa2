import { describe, expect, it } from "vitest";
import { readAs } from "@/tests/support/documents";

const BODY = "## 1 Messages\n\nA message shall have a header.";
const read = (...parts) => readAs("a.md", ["# Pump", ...parts].join("\n\n"));
const asideIn = async (...parts) =>
  (await read(...parts)).provisions.flatMap(({ setAside, text }) => (setAside ? `${setAside.reason}: ${text}` : []));

describe("is set aside", () => {
  it.each([
    ["## Foreword", "Members shall vote.", "foreword"],
    ["## Copyright and licence", "Copies shall bear this page.", "licence"],
    ["", "No part may be reproduced except by permission.", "licence"],
    ["## Document history", "A draft said that pumps shall hum.", "change history"],
    ["## Terms", "The word “shall” marks what must be done.", "explains the keywords"],
    ["", "Comments should be sent to pumps@example.org.", "address"],
  ])("before the body: %s %s", async (title, text, reason) => {
    expect(await asideIn(title, text, BODY)).toEqual([expect.stringMatching(`^${reason}.*: ${text}`)]);
  });

  it.each([
    "## Annex B (informative): Tips",
    "## Annex B Tips (Non-Normative)",
    "## Annex B\n\n(informative)\n\n## B.1 Tips",
    "## Annex B\n\n## Tips\n\n(This annex does not form an integral part of this Recommendation.)\n\n## B.1 More",
    "Annex B (informative):\n\n## Tips",
    "## 2 Tips\n\n_This section is non-normative._\n\n### 2.1 More",
  ])("under %s", async (heading) => {
    const after = "## Annex C Limits\n\nA pump shall stop.";
    expect(await asideIn(BODY, heading, "A pump shall hum.", after)).toEqual([
      expect.stringMatching(/^(annex B|section 2) is marked informative: A pump shall hum/),
    ]);
  });

  it.each(["A log may be useful.", "For example, a pump may hum.", "The reading may not be accurate."])(
    "as a remark: %s",
    async (text) => expect(await asideIn(BODY, text)).toEqual([`a remark or an example: ${text}`]),
  );

  it("with its label and former force, and leaves no stray keyword", async () => {
    const { provisions, strayKeywords, keywordsAside, warnings } = await read(
      BODY,
      "## Annex B (informative)\n\nA pump shall not hum.\n\n```\n; MUST be short\n```",
    );
    expect(provisions[1]).toMatchObject({
      label: "Requirement B-1",
      modality: null,
      setAside: { modality: "SHALL", negated: true },
    });
    expect([strayKeywords, keywordsAside]).toMatchObject([[], [{ keyword: "MUST" }]]);
    expect(warnings.join()).toContain("set aside 1 statement as requiring nothing: annex B is marked informative (1)");
  });

  it("by a list's own columns", async () => {
    const rows = ["Requirement,Approved,yes", "Information,Approved,yes", "Requirement,Deleted,yes", "Requirement,,no"];
    const csv = ["ID,Text,Type,Status,Active", ...rows.map((row, at) => `R-${at},It shall run.,${row}`)].join("\n");
    expect((await readAs("a.csv", csv)).provisions.map(({ setAside }) => setAside?.reason)).toEqual([
      undefined,
      '"Type" is Information',
      '"Status" is Deleted',
      '"Active" is no',
    ]);
  });
});

describe("stays a provision", () => {
  it.each([
    "## Licence key format",
    "## Address fields",
    "## History buffer",
    "## 2 History",
    "## 2 License",
    "### 1.1 Contents",
    "## 2 Informative messages",
    "## 2 Terms and definitions",
    "## 2 Tips\n\nThis section is informative, except for its rules.",
    "## 2 Structure\n\nAnnex B (informative): Tips\n\nAnnex C (informative): More",
    "## Annex B (informative)\n\n### B.1 Limits (normative)",
    "## Annex B (informative)\n\n### B.1 Limits\n\nThis clause is normative.",
    "## Annex B (informative)\n\nTips.\n\nAnnex C (normative):\n\n### Limits",
    "## Annex B (informative): Tips\n\n## Limits",
    "## Annex B (informative): Tips\n\n### 2 Limits",
    "## Foreword\n\n### Limits",
    "### Non-normative comment",
  ])("under %s", async (heading) => expect(await asideIn(BODY, heading, "A pump shall stop.")).toEqual([]));

  it.each([
    "A file that follows this specification shall name its copyright holder.",
    "The term field shall be zero.",
    "No message may result in a reset.",
    "For example, a word must start on a byte.",
    "A pump may stop, which may be useful.",
    "## Annex B (informative)\n\nRule B-1: A pump shall stop.",
    "## License\n\nThe field MUST name a licence.",
  ])("%s", async (text) => expect(await asideIn(BODY, text)).toEqual([]));

  it("in a document with unnumbered sections", async () =>
    expect(await asideIn("## Input\n\nIt shall echo.", "## History\n\nIt shall keep ten lines.")).toEqual([]));

  it("where a column only resembles a list's own", async () => {
    const csv = "ID,Text,Type,State\nR-1,It shall run.,Alarm,Active\nR-2,It shall log.,Information,Inactive";
    expect((await readAs("a.csv", csv)).provisions.map(({ modality }) => modality)).toEqual(["SHALL", "SHALL"]);
  });

  it("where nothing would be left", async () => {
    const { provisions, warnings } = await read("## 1 Tips (informative)\n\nA pump shall hum.");
    expect([provisions[0].modality, warnings.join()]).toEqual(["SHALL", expect.stringContaining("none was set aside")]);
  });
});
