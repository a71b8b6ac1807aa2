import { describe, expect, it } from "vitest";
import { newFolder, write } from "@/tests/support/repository";
import { inputsOf } from "./check-inputs";

const root = write(newFolder(), {
  "package.json": JSON.stringify({ scripts: { conform: "node tools/conform.js && npm run conform", test: "vitest" } }),
  Makefile: "check: wire.c\n\tcc -o wire wire.c\n\t@$(PYTHON) tools/judge.py ./wire\n",
  "ci/all.sh": "#!/bin/sh\npython3 ci/inner.py\n",
});

describe("a check's inputs", () => {
  it.each([
    [
      "python3 -B tools/a.py",
      ["tools/a.py", "tests/any.py", "sub/conftest.py", "sitecustomize.py"],
      ["wire.py", "tools/b.py", "package.json"],
    ],
    ["python3 -m tools.judge", ["tools/judge.py"], ["tools/other.py"]],
    ["pytest checks/one.py::case --rootdir src", ["checks/one.py", "pyproject.toml"], ["src/a.py"]],
    ["cd tools && FOO=1 node run.js | tee out", ["tools/run.js", "package.json"], ["run.js", "tools/lib.js"]],
    ["bash -c \"node --require=./hook.cjs 'my check.js'\"", ["hook.cjs", "my check.js"], ["wire.js"]],
    ["npm run conform", ["tools/conform.js", "package.json", ".npmrc", "vitest.config.ts"], ["src/wire.js"]],
    ["make check", ["Makefile", "rules.mk", "tools/judge.py"], ["wire.c"]],
    ["./ci/all.sh", ["ci/all.sh", "ci/inner.py", "Makefile"], ["wire.py"]],
    ["go test ./...", ["go.mod", "wire/frame_test.go"], ["wire/frame.go"]],
    ["node --test conformance/ vectors/*.js", ["conformance/a.js", "vectors/b.js"], ["vectors.js"]],
  ])("of `%s`", (command, inputs, others) => {
    const isInput = inputsOf({ check: { command }, buildCommands: [], root });
    expect([...inputs, ...others].filter(isInput)).toEqual(inputs);
  });

  it("are the declared ones in place of all test files, beside what the command names", () => {
    const isInput = inputsOf({
      check: { command: "node test/a.js", inputs: ["data/**/*.bin", "golden/"] },
      buildCommands: [],
      root,
    });
    const inputs = ["test/a.js", "data/x/y.bin", "golden/z", "package.json"];
    expect([...inputs, "test/b.js"].filter(isInput)).toEqual(inputs);
  });

  it("include the manifest of the build that prepares it", () => {
    expect(inputsOf({ check: { command: "node a.js" }, buildCommands: ["make"], root })("Makefile")).toBe(true);
  });
});
