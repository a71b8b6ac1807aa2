import { resolve } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { selectTests } from "@/server/engine/evidence/trials/select-tests";
import { lacks } from "../support/machine";
import { newFolder, write } from "../support/repository";

const ODD = `it's $(touch x) "1+1"`;
const script = (runner) =>
  `import { describe, it } from "${runner}";\ndescribe("limits", () => {\n${[ODD, "other"].map((name, at) => `it(${JSON.stringify(name)}, () => console.log("RAN_${at}"));`).join("\n")}\n});\n`;

/** In each, the test that is asked for prints RAN_0, and the others RAN_1. */
const RUNNERS = {
  pytest: {
    needs: ["python3", "-m", "pytest", "--version"],
    command: "make -s test",
    test: "tests.test_a.TestSize > test_fits",
    files: {
      Makefile: "test:\n\tpython3 -m pytest -qs\n",
      "tests/test_a.py": 'class TestSize:\n    def test_fits(self): print("RAN_0")\ndef test_other(): print("RAN_1")\n',
      "tests/test_b.py": 'print("RAN_1")\n',
    },
  },
  Go: {
    needs: ["go", "version"],
    command: "go test -v ./...",
    test: "pump > TestFits/small",
    files: {
      "go.mod": "module pump\n",
      "a_test.go":
        'package pump\nimport "testing"\nfunc TestFits(t *testing.T) { println("RAN_0") }\nfunc TestFitsNot(t *testing.T) { println("RAN_1") }\n',
    },
  },
  vitest: {
    needs: ["node"],
    command: `${resolve("node_modules/.bin/vitest")} run`,
    test: `a.test.js > limits > ${ODD}`,
    files: {
      node_modules: { link: resolve("node_modules") },
      "vitest.config.mjs": "export default { cacheDir: '.cache' };",
      "a.test.js": script("vitest"),
      "b.test.js": 'console.log("RAN_1");',
    },
  },
  "node --test": {
    needs: ["node"],
    command: "node --test",
    test: `limits > ${ODD}`,
    files: { "a.test.mjs": script("node:test") },
  },
  cargo: {
    needs: ["cargo"],
    command: "cargo test --offline --lib -- --nocapture",
    test: "pump > tests::fits",
    files: {
      "Cargo.toml": '[package]\nname = "pump"\nversion = "0.1.0"\n',
      "src/lib.rs": 'mod tests { #[test] fn fits() { println!("RAN_0") } #[test] fn other() { println!("RAN_1") } }',
    },
  },
  CTest: {
    needs: ["ctest"],
    command: "ctest -V",
    test: "Size.Fits",
    files: { "CTestTestfile.cmake": "add_test(Size.Fits printf RAN_%s 0)\nadd_test(Size.FitsNot printf RAN_%s 1)\n" },
  },
};

describe("only the bound tests run", () => {
  for (const [name, { needs, command, test, files }] of Object.entries(RUNNERS))
    it.skipIf(lacks(...needs))(`under ${name}`, async () => {
      const cwd = write(newFolder(), files);
      const narrowed = selectTests({ command, tests: [test], files: new Set(Object.keys(files)) }, cwd);
      const { all } = await execa("bash", ["-c", narrowed], { cwd, all: true, env: { NODE_TEST_CONTEXT: undefined } });
      expect(all.match(/RAN_\d/g)).toEqual(["RAN_0"]);
    });

  it.each([
    [
      "npm test -- --reporters=a b",
      "a.test.js > x y",
      "npm test -- 'a.test.js' '--testNamePattern=x y' --reporters=a b",
    ],
    [
      "mvn -B test",
      "demo.FrameTest > size(int)[1]",
      "mvn '-Dtest=FrameTest#size*' '-Dsurefire.failIfNoSpecifiedTests=false' -B test",
    ],
    ["cargo nextest run --no-fail-fast", "pump > tests::fits", "cargo nextest run 'fits' --no-fail-fast"],
    ["bash -c 'ctest -V'", "Size.Fits", null],
    ["./run-all", "fits", null],
  ])("of %s", (command, test, narrowed) => {
    const root = write(newFolder(), { "package.json": '{ "scripts": { "test": "jest" } }' });
    expect(selectTests({ command, tests: [test], files: new Set(["a.test.js"]) }, root)).toBe(narrowed);
  });
});
