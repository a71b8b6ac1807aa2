import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { lookUpRequest } from "@/server/engine/packet/lookup";
import { BUOY_STANDARD, RELEASED_PROVISIONS } from "@/tests/support/buoy";
import { firstEditionOf } from "@/tests/support/documents";
import { standardFrom } from "@/tests/support/standard";
import { applyCorrections } from "./corrections/apply";
import { keywordRefs } from "./corrections/correction";
import { nextLabel } from "./corrections/restate";
import { Edition } from "./edition";
import { extractDocument } from "./extract/extract";
import { read } from "./formats/markdown";
import { Standard } from "./standard";

const buoy = await standardFrom(BUOY_STANDARD);
const letters = (text) => text.normalize("NFKC").replace(/[\^_()]/g, "");
const textsOf = (standard, name) => standard.named(name).map(({ text }) => text);
const WINDOW = "The window field may not exceed 4096.";

describe("the names that the first release gave", () => {
  it("are what the first edition still gives", () => {
    const { provisions } = firstEditionOf(BUOY_STANDARD);
    expect(provisions.map(({ instanceId, text }) => [instanceId, text])).toEqual(RELEASED_PROVISIONS);
  });

  it.each(RELEASED_PROVISIONS)("%s finds its own sentence", (instanceId, text) => {
    for (const name of [instanceId, instanceId.split("@")[0]]) {
      expect(textsOf(buoy, name).map(letters)).toEqual([letters(text)]);
      const { citations } = lookUpRequest(`Comply with ${name}.`, buoy);
      expect(citations.map(({ provision }) => letters(provision.text))).toEqual([letters(text)]);
    }
  });

  it("leave the next free numbers to what is newly recognised", () => {
    expect(
      buoy.document.provisions.filter((each) => each.labelEdition).map(({ instanceId, text }) => [instanceId, text]),
    ).toEqual([
      ["Requirement 1-3@83f41823275c", WINDOW],
      ["Requirement 1-4@a458a20e9cc4", "A buoy should blink and may never sink."],
      ["Requirement co2-readings-3@10ede5970c7c", "A sensor shall^1 report hourly."],
      ["Requirement co2-readings-4@d163d01ddbaf", "Only a master may reset it."],
    ]);
  });

  it("stay with their words in any mixture of sentences", async () => {
    const sentence = fc.tuple(
      fc.constantFrom(
        "",
        "",
        "Only ",
        "No ",
        "\n\nRequirement 1-2: ",
        "\n\nREQ-3: ",
        "\n\n## H<sub>2</sub>\n\n",
        "\n\n## T<sub>max</sub>\n\n",
        "\n\nR<sub>1</sub>: ",
        "\n\nMask FF<sub>16</sub> ",
      ),
      fc.constantFrom("Buoys", "Masts"),
      fc.constantFrom(" shall", " should", " may", " may not", " may only", " shall<sup>1</sup>"),
      fc.constantFrom(" float. ", " weigh 2<sup>10</sup> kg. "),
    );
    const holds = async (sentences) => {
      const markdown = `## 1 All\n\nIt shall be. ${sentences.flat().join("")}`;
      const [first, now] = [new Standard("A", "1", firstEditionOf(markdown)), await standardFrom(markdown)];
      for (const name of first.document.provisions.flatMap(({ label, instanceId }) => [label, instanceId])) {
        const before = textsOf(first, name).map(letters);
        expect(before).toEqual(expect.arrayContaining(textsOf(now, name).map(letters)));
        expect(now.named(name).length > 0).toBe(!now.isRetired(name.split("@")[0]));
      }
      const keys = now.document.provisions.map(({ section, kind, ordinal }) => [section, kind, ordinal].join());
      expect(new Set(keys).size).toBe(keys.length);
    };
    await fc.assert(fc.asyncProperty(fc.array(sentence, { maxLength: 12 }), holds), { seed: 2, numRuns: 300 });
  });
});

it("never gives out again the label of a provision that an edition drops", () => {
  const edition = (number, text, earlier?) => {
    const options = { edition: new Edition(number), format: "markdown", fallbackTitle: "", earlier };
    return extractDocument(read(Buffer.from(`## 1 All\n\n${text}`), "a.md", options), options);
  };
  const second = edition(2, "A shall go.", edition(1, "A shall go. B shall go."));
  expect(nextLabel(new Standard("A", "1", second), "1", "SHALL", [])).toBe("Requirement 1-3");
  const third = edition(3, "C shall go. A shall go.", second);
  expect(third.provisions.map(({ label }) => label)).toEqual(["Requirement 1-3", "Requirement 1-1"]);
  expect(third.retiredLabels).toEqual(["Requirement 1-2"]);
});

describe("a correction from the first release", () => {
  const corrected = (correction, standard = buoy) => {
    const result = applyCorrections(standard, [{ section: "1", reason: "Reviewed", ...correction }]);
    expect(result.overlay.misfits).toEqual([]);
    return result;
  };

  it("keeps the label that it added, although the extraction now counts that far", () => {
    const standard = corrected({ action: "add", label: "Requirement 1-3", text: "It floats.", modality: "SHALL" });
    expect(textsOf(standard, "Requirement 1-3")).toEqual(["It floats."]);
    for (const name of ["Requirement 1-3a", "Permission 1-2", "Requirement 1-3@83f41823275c"])
      expect(textsOf(standard, name)).toEqual([WINDOW]);
  });

  it("lands on a provision that has another label now", () => {
    const provision = "Permission 1-2@83f41823275c";
    expect(corrected({ action: "dismiss", provision }).provision(provision)).toMatchObject({
      text: WINDOW,
      modality: null,
    });
    const standard = corrected({ action: "correct", provision, text: "It shall be small.", modality: "SHALL" });
    const [{ instanceId, text }] = standard.named("Permission 1-2");
    expect([text, textsOf(standard, provision)]).toEqual(["It shall be small.", []]);
    expect(textsOf(standard, instanceId.replace("Requirement 1-3", "Permission 1-2"))).toEqual([text]);
  });

  it("does not bring 210 back when it changed the force alone", () => {
    const [provision, text] = RELEASED_PROVISIONS[4];
    expect(corrected({ action: "correct", provision, text, modality: "SHOULD" }).provision(provision)).toMatchObject({
      text: "The depth field shall be at least 2^10.",
      modality: "SHOULD",
    });
  });

  it("still settles a keyword whose context is spelt anew", async () => {
    const markdown = "## 1 All\n\nIt MUST go.\n\nNote: it MUST wait 2<sup>4</sup> s.";
    const [keyword] = keywordRefs(firstEditionOf(markdown).strayKeywords);
    const standard = await standardFrom(markdown);
    expect([keyword.context, standard.document.strayKeywords[0].context]).toEqual([
      "Note: it MUST wait 24 s.",
      "Note: it MUST wait 2^4 s.",
    ]);
    expect(corrected({ action: "dismiss-keyword", ...keyword }, standard).document.strayKeywords).toEqual([]);
  });
});
