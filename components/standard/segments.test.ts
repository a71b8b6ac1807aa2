import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { segmentsOf } from "./segments";

describe("the segments of a passage", () => {
  it("put the narrower of two overlapping marks first", () => {
    const wide = { instanceId: "wide", start: 2, end: 10 };
    const narrow = { instanceId: "narrow", start: 4, end: 6 };
    expect(segmentsOf([wide, narrow], 0, 8)).toEqual([
      { start: 0, end: 2, marks: [] },
      { start: 2, end: 4, marks: [wide] },
      { start: 4, end: 6, marks: [narrow, wide] },
      { start: 6, end: 8, marks: [wide] },
    ]);
  });

  it("neither lose nor repeat a character", () => {
    const mark = fc.record({ instanceId: fc.string(), start: fc.nat(20), end: fc.nat(20) });
    fc.assert(
      fc.property(fc.string(), fc.array(mark), (text, marks) => {
        const pieces = segmentsOf(marks, 0, text.length).map(({ start, end }) => text.slice(start, end));
        expect(pieces.join("")).toBe(text);
      }),
    );
  });
});
