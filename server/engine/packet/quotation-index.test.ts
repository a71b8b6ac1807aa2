import fc from "fast-check";
import { expect, it } from "vitest";
import { FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { provisionsQuoted } from "./quotation-index";
import { isLongEnoughToQuote, wordsOf } from "./quotations";

const standard = await standardFrom(FRAME_STANDARD);
const { provisions } = standard.document;

it("finds what a comparison with every provision finds", () => {
  const words = provisions.flatMap(({ text }) => text.split(" "));
  const stretch = fc.tuple(fc.nat(words.length), fc.integer({ min: 3, max: 25 }));
  const agrees = ([start, length]) => {
    const quotation = words.slice(start, start + length).join(" ");
    fc.pre(isLongEnoughToQuote(quotation));
    const holders = provisions.filter(({ text }) => wordsOf(text).includes(wordsOf(quotation)));
    const held = provisions.filter(({ text }) => wordsOf(quotation).includes(wordsOf(text)));
    const found = provisionsQuoted(quotation, standard, new Set());
    expect(new Set(found.provisions)).toEqual(new Set(holders.length > 0 ? holders : held));
    expect(found.ambiguous).toBe(holders.length > 1);
  };
  fc.assert(fc.property(stretch, agrees), { seed: 1, numRuns: 300 });
});

it("does not take 2¹⁰ for 210", async () => {
  const powers = await standardFrom("A shall be 2<sup>10</sup>. B shall be 210.");
  const found = provisionsQuoted("shall be 2¹⁰", powers, new Set());
  expect(found.provisions.map(({ text }) => text)).toEqual(["A shall be 2^10."]);
});
