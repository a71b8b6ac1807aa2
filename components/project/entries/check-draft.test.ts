import { describe, expect, it } from "vitest";
import type { Check } from "@/server/projects/config/config";
import { checkOf, draftOf } from "./check-draft";

const least: Check = { id: "sum", provisions: ["Rule 1-1"], command: "node sum.js" };
const most: Check = {
  ...least,
  standard: "FRAME",
  revision: "1",
  inputs: ["sum.js", "fixtures/my data/*"],
  timeout_s: 0.5,
  evidence: { kind: "test", success: "exit_zero", semantics: "PASS_ESTABLISHES_SATISFIED" },
  junit: { report: "out.xml", tests: ["adds, then wraps"] },
  enabled: true,
};

describe("a check's form", () => {
  it.each([least, most, { ...most, suite: "tests" }, { ...least, inputs: [], enabled: false, control: false }])(
    "saves %j as it was",
    (check) => {
      expect(checkOf(draftOf(check), check)).toEqual(check);
    },
  );

  it("drops the keys of fields that were cleared", () => {
    const { inputs, timeout_s, junit } = checkOf({ ...draftOf(most), inputs: " \n", timeout: "", junit: false }, most);
    expect([inputs, timeout_s, junit]).toEqual([undefined, undefined, undefined]);
  });
});
