import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { casesIn, FIXTURES } from "@/tests/support/junit";
import { CaseIndex } from "./names";

async function indexOf(runner: string) {
  const files =
    runner === "surefire" ? readdirSync(join(FIXTURES, runner)).map((name) => join(runner, name)) : [`${runner}.xml`];
  const cases = await Promise.all(files.map((file) => casesIn(readFileSync(join(FIXTURES, file)))));
  return new CaseIndex(cases.flatMap((each) => each!));
}

// Each suite has a file that crashed, nextest's and the rerun apart. The outcomes follow from the tests' source.
const EXPECTED = {
  vitest: {
    PASSED: ["frame.test.js > frame > masks", "frame.test.js > frame > close > echoes <code> & reason", "frame.test.js > frame > close > twice", "frame.test.js > frame > size 1"],
    FAILED: ["frame > ping > twice", "frame > size 2"],
    ERROR: ["frame > masks"],
    NOT_RUN: ["frame > reads", "frame > size", "frame > skipped", "frame > todo", "setup > errored", "never", "crash.test.js"],
  },
  node: {
    FAILED: ["twice", "frame > ping > twice", "size 2"],
    ERROR: ["masks", "times out", "errored"],
    NOT_RUN: ["skipped", "todo", "todo that fails", "size"],
  },
  pytest: {
    PASSED: ["tests.test_frame.test_masks", "tests.test_frame::test_text", "tests.test_frame > test_size[1]", "tests.test_frame.TestClose.test_twice", "tests.test_frame.TestClose.TestInner > test_nested"],
    FAILED: ["test_size", "test_twice", "test_rerun"],
    ERROR: ["test_masks", "test_errored", "test_teardown", "tests.test_frame > test_flaky"],
    NOT_RUN: ["test_skipped", "test_todo", "test_mask", "test_text[a", "tests.test_crash > test_masks"],
  },
  gotestsum: {
    PASSED: ["example.com/frame > TestMasks", "example.com/frame.TestText", "example.com/frame > TestSize/one_byte", "example.com/frame > TestTwice"],
    FAILED: ["TestSize", "TestTwice", "TestPanics"],
    ERROR: ["TestMasks"],
    NOT_RUN: ["TestSkipped", "TestNever", "example.com/frame/broken > TestMasks"],
  },
  "gotestsum-rerun": { PASSED: ["TestMasks"], FAILED: ["TestMasksExtended"], ERROR: ["TestFlaky"] },
  nextest: {
    PASSED: ["tests::masks", "frame > tests::close::twice", "frame::wire::top_level"],
    FAILED: ["tests::ping::twice", "tests::size::case_2", "tests::aborts"],
    ERROR: ["tests::flaky"],
    NOT_RUN: ["tests::skipped", "tests"],
  },
  surefire: {
    PASSED: ["demo.FrameTest#masks", "demo.FrameTest > text", "demo.FrameTest.size(int)[1]", "demo.FrameTest > twice", "demo.PingTest$Inner > nested"],
    FAILED: ["size", "twice", "masksExtended"],
    ERROR: ["errored", "demo.FrameTest#flaky", "masks"],
    NOT_RUN: ["skipped", "never"],
  },
}; // prettier-ignore

describe("named test cases", () => {
  it.each(Object.entries(EXPECTED))("are judged in a report of %s", async (runner, expected) => {
    const index = await indexOf(runner);
    for (const [outcome, names] of Object.entries(expected))
      for (const name of names) expect(index.judge([name]).outcome, name).toBe(outcome);
  });

  it("pass in Node's report once no file has crashed", async () => {
    const cases = (await casesIn(readFileSync(join(FIXTURES, "node.xml"))))!.filter(({ crash }) => !crash);
    const index = new CaseIndex(cases);
    const names = ['frame > close > echoes <code> & "reason"', "frame > close > twice", "parent > child", "top level"];
    expect(index.judge(names, { fullNames: true })).toEqual({ outcome: "PASSED", ending: "passed 4 named tests" });
    expect(index.judge(["masks"]).outcome).toBe("PASSED");
    expect(index.judge(["masks"], { fullNames: true }).ending).toContain("such as frame > masks");
    expect(index.judge(["masks", "absent"]).outcome).toBe("NOT_RUN");
  });

  it("do not take a JavaScript title for a parameter set", async () => {
    const index = new CaseIndex(
      (await casesIn('<testsuite><testcase classname="a.test.js" name="parse()"/></testsuite>'))!,
    );
    expect(index.judge(["parse"]).outcome).toBe("NOT_RUN");
  });

  it("are not taken from a report that is cut off", async () => {
    expect(await casesIn('<testsuite><testcase name="a"/><testcase name="a">')).toBeNull();
  });

  it("are found among thousands", async () => {
    const names = Array.from({ length: 5000 }, (_, n) => `a > ${n}`);
    const body = names.map((name) => `<testcase classname="a.test.js" name="${name.replace(">", "&gt;")}"/>`);
    const index = new CaseIndex((await casesIn(`<testsuite>${body.join("")}</testsuite>`))!);
    expect(new Set(names.map((name) => index.judge([name]).ending))).toEqual(new Set(["passed 1 named test"]));
  });
});

describe("a report's encoding", () => {
  const xml = (encoding: string) =>
    `<?xml version="1.0" encoding="${encoding}"?>\r\n<testsuite><testcase name="größe"/></testsuite>`;
  const wide = (text: string) => Buffer.from(text, "utf16le");
  it.each([
    ["UTF-8 with a byte order mark", Buffer.from(`\uFEFF${xml("UTF-8")}`)],
    ["UTF-16LE", wide(`\uFEFF${xml("UTF-16")}`)],
    ["UTF-16BE", wide(`\uFEFF${xml("UTF-16")}`).swap16()],
    ["UTF-16 without a mark", wide(xml("UTF-16LE"))],
    ["UTF-16 that declares UTF-8", wide(`\uFEFF${xml("UTF-8")}`)],
    ["UTF-8 that declares UTF-16", Buffer.from(xml("utf-16"))],
    ["ISO-8859-1", Buffer.from(xml("ISO-8859-1"), "latin1")],
  ])("may be %s", async (_, bytes) => {
    expect(await casesIn(bytes)).toMatchObject([{ name: "größe", result: "passed" }]);
  });
});
