import { describe, expect, it } from "vitest";
import { FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { divideRequest } from "./choose-standard";
import { classifyRequest } from "./classify";

const frame = await standardFrom(FRAME_STANDARD);

const CASES = {
  MIXED: [
    "make the encoder comply with section 2.1",
    "Emit one confirmation for each frame, as the specification requires",
    "Could you please bring header.js into compliance?",
    "Can you fix sum() so that it follows rule 2.2-1?",
    "header.js must comply with Rule 2.1-1",
    "I want the encoder to conform to the standard",
    "Per the spec, reject short frames",
    "What does Rule 5-1 require? Then implement it.",
    "Read section 2.1 and update the header",
    "Deduplicate the options according to §6",
    "When a node restarts, drop its peers as the standard says",
    "MAKE THE HEADER FRAME-COMPLIANT",
    "Make the parser spec-compliant",
    'Implement "a sender shall append the sum"',
    "The header violates Rule 2.1-1. Fix it.",
    "Ensure compliance with section 2",
    "Implement Rule 77-1",
  ],
  NORMATIVE: [
    "What does Rule 2.1-2 require?",
    "does the standard allow an empty frame",
    "How do I make the encoder comply with section 2.1?",
    "Explain how to change the header and update the sum under section 2",
    "List the rules of section 7",
    "Must a node log and count resets, per the standard?",
    "Tell me what the spec says about timers",
    "Rule 5-1",
    "Is the comment field mandatory?",
  ],
  IMPLEMENTATION: [
    "rename this function",
    "Use the standard library for sorting",
    "Write errors to standard error and results to the standard output",
    "Fix the typo in compliance.py",
    "Rename is_compliant() to passes()",
    "Update header.spec.ts",
    "Add an eslint rule for imports",
    "Bump the version to 2.1",
    "Compute the standard deviation in stats.py",
    'Change the banner to "now complies with everything"',
    "Make the frame parser faster",
  ],
  GENERAL: [
    "What does header.js do?",
    "explain the build",
    "hello",
    "Why is the standard library slow?",
    "Where do we set the timer?",
  ],
};

describe("request classes", () => {
  it.each(Object.entries(CASES).flatMap(([name, requests]) => requests.map((request) => [request, name])))(
    "%s is %s",
    (request, name) => {
      expect(classifyRequest(request, [frame]).class).toBe(name);
    },
  );

  it("needs a bound standard for MIXED and NORMATIVE", () => {
    expect(classifyRequest("Make it comply with section 2", []).class).toBe("IMPLEMENTATION");
    expect(classifyRequest("What does the standard require?", []).class).toBe("GENERAL");
  });

  it("records the words that decided", () => {
    expect(classifyRequest("Please update it for rule 5-1", [frame]).reason).toBe(
      'asks for a change ("update") in the standard\'s terms ("Rule 5-1")',
    );
  });
});

describe("with several standards bound", async () => {
  const both = [
    frame,
    await standardFrom("# Link\n\n## 2 Link\n\nLINK-2-1: A link shall be full duplex.\n", "LINK-STD"),
  ];

  it.each([
    ["Comply with section 2 of LINK-STD", { "LINK-STD": "Comply with section 2 of LINK-STD" }],
    ["Comply with Rule 5-1", { FRAME: "Comply with Rule 5-1" }],
    ["Comply with Rule 5-1 and LINK-2-1", { FRAME: "Comply with Rule 5-1 and ", "LINK-STD": "LINK-2-1" }],
    [
      "Meet sections 3 and 4 of FRAME, and section 2 of LINK-STD",
      { FRAME: "Meet sections 3 and 4 of FRAME, ", "LINK-STD": "and section 2 of LINK-STD" },
    ],
    [
      "Meet FRAME section 3 and section 4; LINK-STD section 2",
      { FRAME: "Meet FRAME section 3 and section 4; ", "LINK-STD": "LINK-STD section 2" },
    ],
  ])("%s gives each its own words", (request, shares) => {
    expect(Object.fromEntries(divideRequest(request, both).map(({ standard, words }) => [standard.id, words]))).toEqual(
      shares,
    );
  });

  it.each(["Comply with section 2", "Comply with the standard"])("%s gets the list", (request) => {
    expect(() => divideRequest(request, both)).toThrow("FRAME 1, LINK-STD 1");
  });
});
