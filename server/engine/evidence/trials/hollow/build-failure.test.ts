import { describe, expect, it } from "vitest";
import { buildErrorsIn } from "./build-failure";

const EDITED = ["src/a.py", "src/a.js", "a.go", "src/main/java/p/A.java"];
const TRACEBACK = "Traceback (most recent call last):";
const COMPILE = "    at Module._compile (node:internal/modules/cjs/loader:1521:14)";

describe("a source that did not build or load", () => {
  it.each([
    "a.c:3:10: error: ‘b’ undeclared (first use in this function)",
    "\u001b[1ma.c:1:10: \u001b[31mfatal error: \u001b[0m'b.h' file not found",
    "a.c:(.text+0x5): undefined reference to `missing'",
    "collect2: error: ld returned 1 exit status",
    "./a.go:2:9: undefined: b",
    "vet: ./a.go:2:9: undefined: b",
    "FAIL\tg [build failed]",
    '{"ImportPath":"g [g.test]","Action":"build-output","Output":"./a.go:2:9: undefined: b\\n"}',
    "error: could not compile `cr` (lib) due to 1 previous error",
    "src/A.java:3: error: cannot find symbol",
    "[ERROR] /p/src/A.java:[3,5] cannot find symbol",
    "Execution failed for task ':lib:compileJava'.",
    "\tat p.A.<clinit>(A.java:4)",
    "src/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.",
    "    src/a.ts:1:7 - error TS2322: Type 'string' is not assignable to type 'number'.",
    '/p/bad.ts:1:17: ERROR: Unexpected "="',
    " FAIL  |unit| a.test.ts [ a.test.ts ]",
    "  ● Test suite failed to run",
    "Error: Cannot find module './b'",
    "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'b' imported from /p/a.mjs",
    "______ ERROR collecting test_a.py ______",
    "E   ImportError: cannot import name 'b' from 'a'",
    "IndentationError: unexpected indent",
  ])("%s", (line) => {
    expect(buildErrorsIn(`before\r\n${line}\r\nafter`, EDITED)).toHaveLength(1);
  });

  it.each([
    ["error[E0425]: cannot find value `x`\n  --> src/lib.rs:15:12\n   |", "--> src/lib.rs:15:12"],
    ['✘ [ERROR] Unexpected "="\n\n    src/a.js:1:17:', "src/a.js:1:17:"],
    [" FAIL  a.test.js [ a.test.js ]\nTypeError: no\n ❯ src/a.js:1:6", "❯ src/a.js:1:6"],
    ['  File "/p/b.py", line 1\n    def f(:\n          ^\nSyntaxError: invalid syntax', 'File "/p/b.py", line 1'],
    ["/p/b.js:1\nlet = = 1\n      ^\n\nSyntaxError: Unexpected token '='", "/p/b.js:1"],
    [
      `${TRACEBACK}\n  File "t.py", line 1, in <module>\n    import a\n  File "/p/src/a.py", line 2, in <module>`,
      'File "/p/src/a.py", line 2, in <module>',
    ],
    [`    at Object.<anonymous> (/p/src/a.js:1:6)\n${COMPILE}`, "at Object.<anonymous> (/p/src/a.js:1:6)"],
    ["panic: nil map\n\ngoroutine 1 [running]:\ng.init.0()\n\t/p/a.go:3 +0x26", "/p/a.go:3 +0x26"],
  ])("gives the place in %j", (output, place) => {
    expect(buildErrorsIn(output, EDITED)).toContain(place);
  });
});

describe("a test that merely failed", () => {
  it.each([
    "a_test.cc:12: Failure\nExpected equality of these values:",
    "a_test.cc:12: error: Value of: f()",
    'a_test.cpp(12): error: in "a": check f() has failed',
    "    a_test.go:3: got 0, want 1\n--- FAIL: TestA (0.00s)\nFAIL\tg\t0.002s",
    "panic: nil\ng.F()\n\t/p/a.go:3 +0x26",
    "thread 't' panicked at src/lib.rs:12:9:\nerror: test failed, to rerun pass `--lib`",
    "[ERROR]   ATest.adds:12 expected: <1> but was: <0>\n[WARNING] /p/A.java:[3,5] deprecated",
    " FAIL  a.test.ts > parses\nSyntaxError: Unexpected end of JSON input\n ❯ src/a.js:1:6",
    "<anonymous_script>:1\n{a\n ^\n\nSyntaxError: Expected property name or '}' in JSON at position 1",
    'E     File "<string>", line 1\nE       1 +\nE          ^\nE   SyntaxError: invalid syntax',
    `${TRACEBACK}\n  File "/p/src/a.py", line 2, in <module>\n    assert f()\nAssertionError`,
    `${TRACEBACK}\n  File "t.py", line 1, in <module>\n    f()\n  File "/p/src/a.py", line 2, in f`,
    `    at Object.<anonymous> (/p/src/a.js:1:6)\n${COMPILE}\n    at Function.executeUserEntryPoint [as runMain]`,
    "    at Object.<anonymous> (/p/src/a.js:1:6)\n    at Test.run (node:internal/test_runner/test:796:25)",
  ])("%j", (output) => {
    expect(buildErrorsIn(output, EDITED)).toEqual([]);
  });
});
