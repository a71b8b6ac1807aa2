import { expect, it } from "vitest";
import { DEFAULT_CLOSURE_LIMITS } from "@/server/projects/config/config";
import { bindingsFor, FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { buildPacket } from "../packet/build-packet";
import { lookUpRequest } from "../packet/lookup";
import { markClaims, NOT_ESTABLISHED } from "./claims";
import { judge } from "./judge";
import { withoutTrials } from "./weigh";

const standard = await standardFrom(FRAME_STANDARD);
const packet = buildPacket({
  standard,
  prePass: lookUpRequest("section 2.1", standard),
  bindings: bindingsFor([standard]),
  limits: DEFAULT_CLOSURE_LIMITS,
});

function withPassing(count: number) {
  const provisions = packet.set.constraints.slice(0, count);
  const checks = [{ checkId: "c", command: "c", provisions, outcome: "PASSED", ending: "passed", disqualified: null }];
  const judgement = judge(
    packet.set,
    withoutTrials({ predicates: [], checks, implementation: { status: "VERIFIED" } }),
  );
  return { ...packet, standard, judgement, regressions: 0 };
}

/** `¹` stands where a mark goes when only C1 is satisfied, `²` where one goes even when the verdict complies. */
it.each([
  "I edited the header. It now complies with the standard¹. Tests pass.",
  "The encoder is **spec-compliant**¹!",
  "- Updated `header.js` to conform to section 2.1¹\n- Tidied imports",
  "This should now meet all the requirements¹.",
  "The count is three, as the standard requires¹.",
  "The header no longer violates Rule 2.1-2¹.",
  "It now complies\nwith section 2.1¹.",
  "C2 ✅¹",
  "Rule 2.1-1 is satisfied. Rule 2.1-2 is satisfied¹.",
  "It meets Rule 2.1-1 of the standard.",
  "It meets Rule 2.1-1, and so complies with the standard¹.",
  "It also complies with Rule 2.2-1².",
  "It complies with section 2².",
  "It conforms to RFC 9999².",
  "The code is fully compliant with FRAME².",
  "I could not fix the lanes, but it is compliant¹.",
  "It does not comply yet. The old code was non-compliant. Does it conform?",
  "I renamed compliance_report() in compliance.js. It follows the standard library's style.",
])("marks %j", (pattern) => {
  const prose = pattern.replace(/[¹²]/g, "");
  const marked = (marks: RegExp) => pattern.replace(marks, ` ${NOT_ESTABLISHED}`).replace(/[¹²]/g, "");
  expect(markClaims(prose, withPassing(1))).toBe(marked(/[¹²]/g));
  expect(markClaims(prose, withPassing(2))).toBe(marked(/²/g));
});

it("marks every claim where no compliance was judged", () => {
  expect(markClaims("Done. It meets Rule 2.1-1.", null)).toBe(`Done. It meets Rule 2.1-1 ${NOT_ESTABLISHED}.`);
});
