const VITEST = {
  PASSED: ["frame > masks", "looped", "codec > shared", "row 1", "indirect.test.ts > todo", "not retried", "other > by alias"],
  FAILED: ["frame > fails", "frame > repeats"],
  ERROR: ["frame > flaky", "frame > times out", "frame > mended bug", "last > reads", "with shared options", "retried > inside"],
  NOT_RUN: ["frame > known bug", "frame > known by option", "frame > known size 1", "frame > todo", "setup > reads", "empty", "indirect.test.ts > by alias",
    "by helper", "by another name", "by condition", "in a loop 2", "codec > shared bug"],
}; // prettier-ignore

const jest = (file: (name: string) => string) => ({
  PASSED: [`${file("frame")}frame masks`, `${file("frame")}top level`, `${file("plain")}plain`],
  FAILED: ["frame fails", "teardown reads", "always fails"],
  ERROR: ["frame times out", "frame times out with done", "frame mended bug", "last reads", `${file("retry")}flaky`, "in two files"],
  NOT_RUN: ["frame skipped", "frame todo", "later", "frame known bug", "frame known size 2"],
}); // prettier-ignore

const NODE = {
  PASSED: ["frame > masks", "top level", "parent fails > child", "codec a > reads", "size 1"],
  FAILED: ["frame > fails", "fails then skips", "loads index.js"],
  ERROR: ["times out", "teardown > reads", "throws > reads"],
  NOT_RUN: ["todo that fails", "empty", "frame > empty inside", "codec b", "skipped suite", "todo suite > reads"],
};
const NEWER_NODE = {
  ...NODE,
  ERROR: [...NODE.ERROR, "mended bug"],
  NOT_RUN: [...NODE.NOT_RUN, "known bug", "none.test.mjs"],
};

const PYTEST = {
  PASSED: ["test_masks", "test_steady", "test_frame > test_mended_bug", "test_subtests_pass", "test_sub_passes"],
  FAILED: ["test_fails", "test_fails_then_skips", "test_always_fails", "test_subtest_fails", "test_subtest_fails_then_skips", "test_sub_fails"],
  ERROR: ["test_flaky", "test_times_out", "test_mended_strictly", "test_frame.TestUnit > test_mended_bug"],
  NOT_RUN: ["test_known_bug"],
}; // prettier-ignore

const CATCH2 = {
  PASSED: ["masks", "only sections", "logs a stop/once", "read"],
  FAILED: ["logs a stop", "logs a stop/twice", "read/write"],
  ERROR: ["throws"],
  NOT_RUN: ["should fail", "may fail", "hidden"],
};

const JVM = { PASSED: ["masks"], FAILED: ["fails"], ERROR: ["flaky", "timesOut", "overruns"] };

/** What a check on each test must come to. These follow from the tests' source, and not from the reports. */
export const OUTCOMES: Record<string, Record<string, string[]>> = {
  "vitest/plain": { ...VITEST, ERROR: [...VITEST.ERROR, "frame > steady"] },
  "vitest/offered": { ...VITEST, PASSED: [...VITEST.PASSED, "frame > steady"], ERROR: [...VITEST.ERROR, "does not await"] },
  "jest/plain": jest(() => ""),
  "jest/offered": { ...jest((name) => `${name}.test.js > `), PASSED: ["frame.test.js > frame masks", "retry.test.js > steady", "plain.test.js > in two files"] },
  "mocha/xunit": {
    PASSED: ["masks", "top level", "teardown > first", "GET /a"],
    FAILED: ["fails", "done twice"],
    ERROR: ["second", "times out", "flaky", "last > reads", "patient > inside", "chained > retried"],
    NOT_RUN: ["pending", "skips", "third", "setup > reads", "empty"],
  },
  "mocha/junit-reporter": {
    PASSED: ["frame masks", "top level", "teardown first", "chained GET /a"],
    FAILED: ["frame fails", "frame done twice"],
    ERROR: ["teardown inner second", "frame times out", "frame flaky", "last reads", "patient inside", "chained retried"],
    NOT_RUN: ["frame pending", "setup reads"],
  },
  "node/20": NODE,
  "node/24": NEWER_NODE,
  "node/26": NEWER_NODE,
  "node/22-crash": { FAILED: ["frame > fails"], ERROR: ["frame > masks", "top level"], NOT_RUN: ["crash.test.mjs"] },
  "node/24-exit": { ERROR: ["before the exit"], NOT_RUN: ["exits", "exit.test.mjs"] },
  "pytest/9": PYTEST,
  "pytest/7": { FAILED: PYTEST.FAILED, ERROR: [...PYTEST.ERROR, "test_masks"] },
  "pytest/7-offered": PYTEST,
  "gotestsum/timeout": {
    PASSED: ["example.com/frame > TestMasks", "example.com/frame/slow > TestQuick"],
    FAILED: ["TestFailsThenSkips"],
    ERROR: ["TestHangs", "TestHangs/inner", "TestWaits", "example.com/frame/main > TestReads"],
    NOT_RUN: ["TestSubSkips"],
  },
  "googletest/plain": {
    PASSED: ["Frame.Masks", "Masks", "Small/Size.Fits/0"],
    FAILED: ["Frame.Fails", "Frame.FailsThenSkips", "Small/Size.Fits"],
    NOT_RUN: ["Frame.Skips", "Frame.DISABLED_Off", "NoSetUp.Reads"],
  },
  "googletest/listed": { NOT_RUN: ["Masks", "Frame > Masks", "Fails"] },
  "googletest/skipped-environment": { NOT_RUN: ["Frame.Masks", "Frame.Fails"] },
  "googletest/failed-tear-down": { ERROR: ["Frame.Masks"] },
  "googletest/repeated": { PASSED: ["Frame.Masks"], ERROR: ["Frame.Flaky"] },
  "catch2/2": CATCH2,
  "catch2/3": { ...CATCH2, FAILED: [...CATCH2.FAILED, "fails then skips"], NOT_RUN: [...CATCH2.NOT_RUN, "skips", "skips a section"] },
  "ctest/repeated": { PASSED: ["masks"], FAILED: ["fails"], ERROR: ["times_out", "flaky"], NOT_RUN: ["skips", "disabled", "absent", "Frame.Skips"] },
  "nextest/timeout": { PASSED: ["masks", "rejects"], FAILED: ["fails"], ERROR: ["times_out", "tolerated"] },
  "jvm/surefire": JVM,
  "jvm/gradle": JVM,
}; // prettier-ignore
