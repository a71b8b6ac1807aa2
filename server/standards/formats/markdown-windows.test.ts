import fc from "fast-check";
import { toString } from "mdast-util-to-string";
import { expect, it } from "vitest";
import { parseMarkdown } from "./markdown-windows";

const line = fc.constantFrom(
  "# Head",
  "Some [link][ref] text",
  "\n[ref]: http://example.test\n",
  "- item",
  "  more",
  "1. step",
  "> quote",
  "```",
  "<!--",
  "-->",
  "\n| a | b |\n|-|-|\n| c | d |",
  "",
  "",
);
/** A list may be cut between its items. */
const flat = (nodes) =>
  [...nodes]
    .flatMap((node) => (node.type === "list" ? node.children : [node]))
    .map((node) => [node.type, toString(node).trim()]);

it("parses in windows what it parses whole", () => {
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), fc.integer({ min: 1, max: 30 }), (lines, windowLength) => {
      const source = `---\ntitle: T\n\n# remark\n---\n\n[ref]: http://example.test\n\n${lines.join("\n")}\n`;
      expect(flat(parseMarkdown(source, windowLength))).toEqual(flat(parseMarkdown(source, source.length)));
    }),
    { numRuns: 200 },
  );
});
