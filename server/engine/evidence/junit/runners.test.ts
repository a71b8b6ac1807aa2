import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { describe, expect, it } from "vitest";
import { casesIn, FIXTURES, type Circumstances } from "@/tests/support/junit";
import { OUTCOMES } from "@/tests/support/junit-outcomes";
import { CaseIndex } from "./names";

/** What a real runner wrote and printed for the tests in `source`. Their names end in `.txt`, so that no tool runs them. */
function recorded(name: string) {
  const text = (path: string) => readFileSync(join(FIXTURES, path), "utf8");
  const [, command, output, exitCode] = /^\$ (.*)\n([^]*)exit (\d+)\n$/.exec(text(`${name}.txt`))!;
  const source = join(dirname(name), "source");
  const paths = globSync("**", { cwd: join(FIXTURES, source), dot: true });
  const files = Object.fromEntries(paths.map((path) => [path.replace(/\.txt$/, ""), text(join(source, path))]));
  const details = existsSync(join(FIXTURES, `${name}.xml.json`)) ? text(`${name}.xml.json`) : undefined;
  return { xml: text(`${name}.xml`), command, output, exitCode: Number(exitCode), files, details };
}

async function judgeOf(name: string, changed: Circumstances = {}, added: Record<string, string> = {}) {
  const { xml, ...circumstances } = { ...recorded(name), ...changed };
  const index = new CaseIndex((await casesIn(xml, { ...circumstances, files: { ...circumstances.files, ...added } }))!);
  return (test: string) => index.judge([test]);
}

describe("a real runner's report", () => {
  it.each(Object.entries(OUTCOMES))("is judged as its tests' source warrants: %s", async (name, expected) => {
    const judge = await judgeOf(name);
    for (const [outcome, tests] of Object.entries(expected))
      for (const test of tests) expect.soft(judge(test).outcome, `${test}: ${judge(test).ending}`).toBe(outcome);
  });

  it.each([
    ["vitest/plain", "frame > fails", /^frame > fails: AssertionError: expected 1 to be 2/],
    ["jest/plain", "frame fails", /Expected: 2\nReceived: 1$/],
    ["node/24", "frame > fails", /^fails: AssertionError \[ERR_ASSERTION\]: 1 == 2$/],
    ["googletest/plain", "Frame.Fails", /wrong size$/],
    ["ctest/repeated", "fails", /^fails: wrong size$/],
    ["jvm/gradle", "fails", /expected: <1> but was: <2>$/],
    ["mocha/xunit", "second", /^second: 1 == 0/],
  ])("gives a check its own test's message, without the stack: %s", async (name, test, message) => {
    expect((await judgeOf(name))(test).message).toMatch(message);
  });
});

describe.each(["node/20-titles", "node/26-titles"])("a binding written on any Node holds for %s", (name) => {
  const TESTS = [
    'frame > a "ping" > is short',
    "frame > is small > at 0",
    "frame > one\nline",
    "frame > oneline",
    "frame > reads &#38;",
    "frame > reads &",
  ];

  it.each([
    ["as it was written", (xml) => xml],
    ["without its comments", (xml) => xml.replace(/<!--.*-->/g, "")],
  ])("%s", async (_, rewrite) => {
    const index = new CaseIndex((await casesIn(rewrite(recorded(name).xml), recorded(name)))!);
    expect(TESTS.filter((test) => index.judge([test], { fullNames: true }).outcome !== "PASSED")).toEqual([]);
    expect(index.judge(["frame > one line"]).outcome).toBe("NOT_RUN");
  });
});

describe("a pass that the report cannot vouch for", () => {
  const script = (test: string) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
  const MOCHA = { command: "npx mocha" };
  it.each<[string, string, Circumstances, Record<string, string>]>([
    [
      "vitest/plain",
      "frame > masks",
      {},
      { "vitest.config.ts": "export default { test: { retry: process.env.CI ? 2 : 0 } };" },
    ],
    ["vitest/plain", "frame > masks", { command: "npm test" }, script("vitest --retry=2")],
    [
      "vitest/plain",
      "frame > masks",
      {},
      {
        "vitest.config.ts": 'export { default } from "./ci/base.config";',
        "ci/base.config.ts": "export default { test: { retry: 1 } };",
      },
    ],
    [
      "node/20",
      "empty",
      {},
      { "frame.test.mjs": 'import { describe as group } from "node:test";\ngroup("empty", () => {});' },
    ],
    ["pytest/9", "test_masks", { command: "pytest --setup-only" }, {}],
    ["vitest/plain", "frame > masks", { files: {} }, {}],
    ["jest/plain", "frame masks", {}, { "setup.js": "jest.retryTimes(3);" }],
    ["mocha/xunit", "masks", MOCHA, { ".mocharc.yml": "retries: 2\n" }],
    ["mocha/xunit", "masks", MOCHA, { "package.json": '{ "mocha": { "retries": 2 } }' }],
    [
      "mocha/xunit",
      "masks",
      {},
      { "hooks.js": "exports.mochaHooks = { beforeEach() { this.currentTest.retries(2); } };" },
    ],
    ["mocha/xunit", "masks", { command: "npx mocha --dry-run" }, {}],
    ["node/20", "empty", { files: {} }, {}],
    ["jest/plain", "later", { files: {} }, {}],
    ["ctest/repeated", "flaky", { output: "" }, {}],
    ["googletest/repeated", "Frame.Flaky", { output: "" }, {}],
    ["pytest/7", "test_flaky", { command: "pytest -qq --reruns 2", output: "" }, {}],
  ])("establishes nothing: %s, %s, %j, %j", async (name, test, changed, added) => {
    expect((await judgeOf(name, changed, added))(test).outcome).toMatch(/ERROR|NOT_RUN/);
  });

  it.each<[string, string, Record<string, string>]>([
    ["vitest/offered", "frame > masks", { "vitest.config.ts": "export default { test: { retry: 2 } };" }],
    ["vitest/plain", "frame > masks", { "vitest.config.ts": "export default { test: { retry: 0 } };" }],
    ["vitest/plain", "frame > masks", { "src/client.js": "export const options = { retry: 3 };" }],
    ["jest/offered", "plain.test.js > plain", { "setup.js": "jest.retryTimes(3);" }],
    ["mocha/xunit", "masks", { ".mocharc.yml": "retries: 2\n" }],
  ])("counts where no retry can be hidden: %s, %s, %j", async (name, test, added) => {
    expect((await judgeOf(name, {}, added))(test).outcome).toBe("PASSED");
  });
});
