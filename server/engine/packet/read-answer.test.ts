import { expect, it } from "vitest";
import { FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { readAnswer } from "./read-answer";

const standard = await standardFrom(FRAME_STANDARD);
const sources = new Map([
  ["src_00aa11", standard.named("Rule 2.1-1")[0]],
  ["src_00bb22", standard.named("Rule 9-1")[1]],
]);
const read = (answer: string) =>
  readAnswer({ answer, standard, sources, request: "Make build_header() in header.js set 9." });

it.each([
  ["Rule 2.1-1 requires the version to be 5.", ["Rule 2.1-1"]],
  ["See [src_00aa11].", ["Rule 2.1-1"]],
  ["Section 2.1 says “the lanes field shall contain exactly three entries”.", ["Rule 2.1-2"]],
  ["## Section 2.2\n\n> A sender shall append the sum\n", ["Rule 2.2-1"]],
  [
    '1. **Rule 2.1-2** (SHALL): "The lanes field … three entries."\n   - Count: 3\n   - Identifier: `lanes`',
    ["Rule 2.1-2"],
  ],
  [
    "Two provisions govern `build_header`. Rule 2.1-1 must hold. Permission 2.1-3 is not required.",
    ["Rule 2.1-1", "Permission 2.1-3"],
  ],
  ['Rule 2.1-1: "The version field\nshall be 5."', ["Rule 2.1-1"]],
  ["Rule 9-1 [src_00bb22] governs.", ["Rule 9-1"]],
  ['Rule 3-1: "within the time set by Rule 4-1"', ["Rule 3-1"]],
  ["Section 2.1 governs.", []],
  ['"The version field shall be 5."', []],
])("cites from %j", (answer, labels) => {
  const { citations, objections } = read(answer);
  expect({ objections, labels: citations.map(({ provision }) => provision.label) }).toEqual({ objections: [], labels });
});

it.each([
  ["Rule 9-1 governs.", "AMBIGUOUS_LABEL"],
  ["Rule 2.1-7 governs.", "UNKNOWN_CITATION"],
  ["See src_ffffff.", "UNKNOWN_CITATION"],
  ["Rule 2.1-1 and section 44.2 govern.", "UNKNOWN_CITATION"],
  ['Rule 2.1-1: "The version field shall be 6."', "MISQUOTED"],
  ['Rule 2.1-1: "shall contain exactly three entries"', "MISQUOTED"],
  ['Section 5 says "the version field shall be 5".', "MISQUOTED"],
  ["Rule 2.1-1\n\n> The version is negotiated first", "MISQUOTED"],
  ["Under Permission 2.1-3 the comment must be left out.", "STRONGER_FORCE"],
  ["Rule 2.1-1 holds. Recommendation 6-2 requires skipping unknown options.", "STRONGER_FORCE"],
  ["Permission 2.1-3\n- Force: SHOULD", "STRONGER_FORCE"],
  ["Note 1-1 is mandatory.", "STRONGER_FORCE"],
  ["Rule 2.1-2 requires seven entries.", "UNSUPPORTED_DETAIL"],
  ["Rule 2.1-1 requires 9.", "UNSUPPORTED_DETAIL"],
  ["Rule 2.1-1 governs.\n\nThe standard also names `frame_magic`.", "UNSUPPORTED_DETAIL"],
])("withholds %j", (answer, guard) => {
  expect(read(answer).objections.map((objection) => objection.guard)).toEqual([guard]);
});
