import { describe, expect, it } from "vitest";
import { lacks } from "../support/machine";
import { runPatch } from "../support/project";
import { byExitCode, judged, NODE_SUITE, pump, PUMP, script, settings, SOUND, testFile } from "../support/pump";
import { write } from "../support/repository";

const withTest = (body, more = {}) => pump({}, { "test/pump.test.js": testFile({ limit: body, ...more }) });
const withScript = (body, files = {}) =>
  pump(byExitCode("node test/limit.js"), { "test/limit.js": script(body), ...files });

describe("a check counts", () => {
  it.each([
    ["of a function", SOUND, /return zero/],
    ["of a refusal alone", "ok(!accepts(126));", /return true/],
    ["of a constant", "ok(LIMIT === 125);", /constants/],
  ])("when it is a test %s", async (_, body, ending) => {
    const found = await judged(withTest(body));
    expect([found.standing, found.exitCode]).toEqual(["TESTED", 0]);
    expect(found.controls[0].ending).toMatch(ending);
  });

  it("when its script and helpers lie outside any folder of tests", async () => {
    const files = {
      "checks/limit.js":
        'import { accepts } from "../pump.js";\nimport { expect } from "./expect.js";\nexpect(accepts(1));\n',
      "checks/expect.js": "export function expect(holds) {\n  if (!holds) process.exit(1);\n}\n",
    };
    expect((await judged(pump(byExitCode("node checks/limit.js"), files))).standing).toBe("TESTED");
  });

  it("when the source is in a language that Onus does not parse", async () => {
    const files = {
      "pump.js": null,
      "pump.sh": "accepts() { [ $1 -le 125 ]; }\n",
      "test/limit.sh": "set -e\n. ./pump.sh\naccepts 125\n",
    };
    expect((await judged(pump(byExitCode("bash test/limit.sh"), files))).standing).toBe("TESTED");
  });

  it("when a test's shell script runs the program", async () => {
    const files = {
      "cli.js": 'import { accepts } from "./pump.js";\nconsole.log(accepts(Number(process.argv[2])));\n',
      "test/limit.sh": "node cli.js 125 | grep -q true\n",
    };
    expect((await judged(pump(byExitCode("bash test/limit.sh"), files))).standing).toBe("TESTED");
  });

  it("when a test before it ends the process on hollowed source", async () => {
    const tests = { first: "if (!accepts(1)) process.kill(process.ppid, 'SIGKILL');", limit: SOUND };
    const normative_checks = Object.keys(tests).map((name) => ({
      id: name,
      provisions: ["Rule 1-1"],
      suite: "tests",
      tests: [name],
    }));
    const { controls } = await judged(pump({ normative_checks }, { "test/pump.test.js": testFile(tests) }));
    expect(Object.fromEntries(controls.map(({ checkId, outcome }) => [checkId, outcome]))).toEqual({
      first: "UNDECIDED",
      limit: "FAILED",
    });
  });

  it("beside one that establishes nothing", async () => {
    const normative_checks = [
      { id: "idle", provisions: ["Rule 1-1"], command: "true" },
      { provisions: ["Rule 1-1"], suite: "tests", tests: ["limit"] },
    ];
    expect((await judged(pump({ normative_checks }))).standing).toBe("TESTED");
  });

  it("with its control off, and then runs once", async () => {
    const found = await judged(
      pump({ suites: { tests: { ...NODE_SUITE, control: false } } }, { "test/pump.test.js": testFile({ limit: "" }) }),
    );
    expect([found.standing, found.controls[0].outcome]).toEqual(["UNCONTROLLED", "OFF"]);
  });
});

describe("a check establishes nothing", () => {
  it.each([
    ["is empty", () => withTest("")],
    ["only calls", () => withTest("accepts(126);")],
    ["is empty, beside a test that fails", () => withTest("", { other: SOUND })],
    ["is `true`", () => pump(byExitCode("true"))],
    ["checks a function of its own", () => withScript("function one() { return 1; }\nok(one() === 1);")],
    [
      "tests an installed copy",
      () =>
        pump(byExitCode("node test/limit.js"), {
          "vendor/pump.js": PUMP,
          "test/limit.js": script(SOUND).replace("../", "../vendor/"),
        }),
    ],
    [
      "is ended by the source as it loads",
      () => withScript("ok(false);", { "pump.js": `${PUMP}process["ex" + "it"](0);\n` }),
    ],
  ])("when it %s", async (_, project) => {
    const found = await judged(project());
    expect([found.standing, found.controls[0].outcome, found.exitCode]).toEqual(["NOT_DEMONSTRATED", "SURVIVED", 3]);
    expect(found.nextStep.action).toBe("STRENGTHEN_TEST");
  });

  it.each([
    [
      "only a linter fails",
      () => pump(byExitCode("! grep -qi onus pump.js && node test/limit.js"), { "test/limit.js": script("") }),
    ],
    ["there is no source", () => pump(byExitCode("true"), { "pump.js": null })],
    [
      "its file cannot load hollowed",
      () =>
        pump(
          {},
          {
            "test/pump.test.js": `${testFile({ limit: "" })}if (accepts(1) !== true || accepts(999)) throw new Error();`,
          },
        ),
    ],
  ])("when %s, and asks for a counterexample", async (_, project) => {
    const found = await judged(project());
    expect([found.standing, found.controls[0].outcome, found.nextStep.action]).toEqual([
      "NOT_DEMONSTRATED",
      "UNDECIDED",
      "ADD_COUNTEREXAMPLE",
    ]);
  });

  it("against a failing one, which then shows a violation", async () => {
    const normative_checks = [
      { id: "idle", provisions: ["Rule 1-1"], command: "true" },
      { provisions: ["Rule 1-1"], suite: "tests", tests: ["limit"], decisive: true },
    ];
    expect((await judged(pump({ normative_checks }, { "pump.js": PUMP.replace("125", "126") }))).standing).toBe(
      "VIOLATED",
    );
  });

  it("when a change ends it from inside a function, under another name", async () => {
    const ending = `import { exit as done } from "node:process";\n${PUMP.replace("return", "done(0);\n  return")}`;
    const result = await runPatch(withScript(SOUND), "Make it comply with Rule 1-1.", { "pump.js": ending });
    expect(result.status("Rule 1-1")).toBe("NOT_DEMONSTRATED");
  });
});

it("reuses a control while the source and the check are the same", async () => {
  const root = withTest(`${SOUND} /* reuse */`, { other: SOUND });
  const reused = async (files) => (await judged(write(root, files))).controls.map((each) => each.reused);
  const bind = (tests) => ({
    "onus.json": settings({
      normative_checks: tests.map((name) => ({ id: name, provisions: ["Rule 1-1"], suite: "tests", tests: [name] })),
    }),
  });
  expect(await reused({})).toEqual([false]);
  expect((await reused(bind(["limit", "other"]))).toSorted()).toEqual([false, true]);
  expect(await reused({})).toEqual([true, true]);
  expect(await reused({ "pump.js": `${PUMP}// changed\n` })).toEqual([false, false]);
});

describe.skipIf(lacks("gcc"))("in C", () => {
  const project = (test, files = {}) =>
    pump(byExitCode("gcc -o /tmp/check driver.c *_part.c && /tmp/check"), {
      "pump.js": null,
      "pump_part.c": "int accepts(int size) { return size <= 125; }\n",
      "driver.c": `int accepts(int);\nint main(void) { ${test} }\n`,
      ...files,
    });

  it("tells the driver from the source that it is compiled with", async () => {
    expect((await judged(project("return !accepts(125);"))).standing).toBe("TESTED");
    expect((await judged(project("accepts(125); return 0;"))).standing).toBe("NOT_DEMONSTRATED");
  });

  it("spares a file that does not compile hollowed, and takes no failed build for a failed test", async () => {
    const odd = {
      "odd_part.c":
        "#define WHOLE struct missing\n#define pair int\ntypedef pair twice;\ntwice odd(int twice) { return twice; }\n",
    };
    expect((await judged(project("return !accepts(125);", odd))).standing).toBe("TESTED");
    expect((await judged(project("return 0;", odd))).standing).toBe("NOT_DEMONSTRATED");
  });
});
