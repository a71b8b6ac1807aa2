import { describe, expect, it } from "vitest";
import { VERSION, findingFor, summaryFor } from "@/tests/support/predicates";

const GOOD = { "src/a.py": "version = 3\nsend(version)\n" };

describe("scope", () => {
  it("leaves out comments, strings, tests and documents", async () => {
    const files = {
      "a.py": "# version = 3\nnote = 'version = 3'\n",
      "tests/test_a.py": "version = 3",
      "a.md": "version = 3",
    };
    expect(await findingFor(VERSION, files)).toMatchObject({ cause: "SUBJECT_NOT_FOUND" });
  });

  it.each(["docs/conf.py", "doc/source/conf.py", "examples/a.py", "lib/samples/a.py", "benchmarks/a.py", "setup.py"])(
    "leaves out %s, unless the binding points at it",
    async (path) => {
      const files = { ...GOOD, [path]: "version = 1\nsend(version)" };
      expect(await summaryFor(VERSION, files)).toBe("SATISFIED 3");
      expect(await summaryFor(VERSION, files, { binding: { files: ["**/*.py"] } })).toBe("SATISFIED 3");
      expect(await summaryFor(VERSION, files, { binding: { files: [path] } })).toBe("VIOLATED 1");
    },
  );

  it.each([
    { "src/main/java/com/example/B.java": "class B { int version = 1; }" },
    { "src/docs/b.py": "version = 1" },
    { "docs/b.py": "version = 1", "main.py": "from docs import b" },
    { "tests/b.py": "version = 1", "main.py": "import tests.b" },
    { "examples/index.js": "const version = 1;", "main.js": 'require("./examples");' },
  ])("takes in a package of such a name, and whatever the program imports: %j", async (files) => {
    expect(await summaryFor(VERSION, { ...GOOD, ...files })).toContain("disagree");
  });

  it("shows both writes when they disagree", async () => {
    const finding = await findingFor(VERSION, { ...GOOD, "b.js": "const VERSION = 4;" });
    expect(finding.reason).toBe("the writes to `VERSION` disagree: 4 and 3");
    expect(finding.lines.map(({ file }) => file)).toEqual(["b.js", "src/a.py"]);
  });

  it.each([[["src"]], [["./src/"]], [["src/a.py"]], [["**/a.py"]], [["**", "!b.py"]]])(
    "is narrowed by %j",
    async (files) => {
      const tree = { ...GOOD, "b.py": "version = 4", "src/tests/a.py": "version = 5" };
      expect(await summaryFor(VERSION, tree, { binding: { files } })).toBe("SATISFIED 3");
    },
  );

  it.each([
    ["b.py", "version = = 4", "cannot be parsed as Python"],
    ["b.c", "int version = 3", "cannot be parsed as C"],
    ["b.rb", "VERSION = 4", "a language that no predicate reads"],
    ["tool", "#!/bin/sh\nversion=4", "a language that no predicate reads"],
    ["b.js", "// note\rversion = 4", "carriage return"],
    ["b.js", "\\u0076ersion = 4", "escapes or look-alike letters"],
    ["b.py", "ｖersion = 4", "escapes or look-alike letters"],
    ["B.java", "class B { // \\u000a int version = 4;\n}", "cannot be parsed as Java"],
  ])("declines beside %s: %s", async (path, source, reason) => {
    expect(await summaryFor(VERSION, { ...GOOD, [path]: source })).toContain(reason);
  });

  it("declines beside a large file only when it mentions the subject", async () => {
    const padding = "# padding\n".repeat(110_000);
    expect(await summaryFor(VERSION, { ...GOOD, "b.py": `${padding}version` })).toContain("too large");
    expect(await summaryFor(VERSION, { ...GOOD, "b.py": padding, "c.py": "= =" })).toBe("SATISFIED 3");
  });
});

describe("a symbolic link", () => {
  const files = { ...GOOD, "tests/b.py": "version = 4", "notes.txt": "version = 4" };

  it.each([
    { "b.py": "tests/b.py" },
    { "b.py": "notes.txt" },
    { "b.py": "../missing.py" },
    { lib: "tests" },
    { lib: "../missing" },
  ])("that may hide source declines: %j", async (links) => {
    expect(await summaryFor(VERSION, files, { links })).toContain("symbolic link");
  });

  it.each([
    { "b.py": "src/a.py" },
    { lib: "src" },
    { NOTES: "notes.txt" },
    { "README.md": "../missing.md" },
    { "tests/data": "../../missing" },
  ])("that cannot is passed over: %j", async (links) => {
    expect(await summaryFor(VERSION, files, { links })).toBe("SATISFIED 3");
  });

  it("matters only within the bound files", async () => {
    const binding = { files: ["src/**/*.py"] };
    expect(await summaryFor(VERSION, GOOD, { binding, links: { lib: "../missing" } })).toBe("SATISFIED 3");
    expect(await summaryFor(VERSION, GOOD, { binding, links: { "src/lib": "../../missing" } })).toContain(
      "symbolic link",
    );
  });
});
