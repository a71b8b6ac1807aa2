import { describe, expect, it } from "vitest";
import { VERSION, findingFor, summaryFor } from "@/tests/support/predicates";

const go = (body) => `package wire\n${body}\n`;

describe("a value that the program reads", () => {
  it.each([
    { "a.py": "version = 3\ndef f():\n    return bytes([version])" },
    { "a.py": "version = 3\nHEADER = [version, 0]" },
    { "a.py": "version = 3\ndef f(b):\n    b[0] = version" },
    { "a.py": "version = 3\ndef f(b):\n    assert b[0] == version" },
    { "a.py": "version = 3\ndef f(b):\n    if b != version:\n        raise E()" },
    { "a.py": "def f():\n    version = 3\n    first = version + 1\n    return f'{first}'" },
    { "a.py": "def f():\n    global version\n    version = 3\ndef g():\n    return version" },
    { "a.py": "version = 3", "b.py": "import a\nsend(a.version)" },
    { "a.py": "version = 3", "b.py": "import a as w\nsend(w.version)" },
    { "a.py": "version = 3", "b.py": "from a import version as v\nsend(v)" },
    {
      "a.py":
        "class H:\n    def __init__(self):\n        self.version = 3\n    def f(self):\n        return self.version",
    },
    { "a.py": "class H:\n    version = 3\nclass G(H):\n    def f(self):\n        return self.version" },
    { "a.py": "class H:\n    version = 3", "b.py": "def f(h):\n    return h.version" },
    { "a.py": "@dataclass\nclass H:\n    version: int = 3\ndef f():\n    return json.dumps(asdict(H()))" },
    { "a.py": "def f():\n    h = {'version': 3}\n    return json.dumps(h)" },
    { "a.py": "def f(h):\n    h.version = 3" },
    { "a.py": "def f():\n    send(version=3)" },
    { "a.js": "const h = { version: 3 };\nconsole.log(h.version);" },
    { "a.js": "const c = { h: { version: 3 } };\nexport const f = () => c.h.version;" },
    { "a.js": "const h = { version: 3, f() { return this.version; } };" },
    { "a.js": "export const f = () => JSON.stringify({ version: 3 });" },
    { "a.js": "class H { version = 3; f() { return JSON.stringify(this); } }" },
    { "a.js": "const version = 3;\nexport const f = (all) => all.map((b) => b + version);" },
    { "a.js": "exports.version = 3;", "b.js": 'const a = require("./a");\nsend(a.version);' },
    { "a.js": "module.exports = { version: 3 };", "b.js": 'const a = require("./a");\nsend(a.version);' },
    { "a.ts": "export const VERSION = 3;", "b.ts": 'import * as w from "./a";\nsend(w.VERSION);' },
    { "a.ts": "export const VERSION = 3;", "b.ts": 'import { VERSION as V } from "./a";\nsend(V);' },
    { "a.ts": "enum Kind { Version = 3 }\nsend(Kind.Version);" },
    { "a.h": "#define VERSION 3\n", "a.c": '#include "a.h"\nvoid f(char *b) { *b = VERSION; }' },
    {
      "a.h": "#define VERSION 3\n",
      "a.c": '#include "a.h"\nAPI(x) int f(void) ATTR { }\nint g(void) { return 1; }',
      "b.c": '#include "a.h"\nint g(void) { return VERSION; }',
    },
    { "a.c": "#define VERSION 3\n#define FIRST (VERSION << 4)\nint f(void) { return FIRST; }" },
    { "a.c": "int version = 3;", "b.c": "extern int version;\nint f(void) { return version; }" },
    { "a.c": "enum { VERSION = 3 };\nint f(int b) { switch (b) { case VERSION: return 1; } return 0; }" },
    { "a.c": "struct h { int version; };\nvoid f(int s) { struct h one = { .version = 3 }; write(s, &one, 4); }" },
    { "a.cpp": "class H { int version = 3; int f(); };\nint H::f() { return version; }" },
    { "a.cpp": "class H { int version; H() : version(3) {} int f() { return version; } };" },
    { "a.cpp": "namespace w { constexpr int version = 3; }\nint f() { return w::version; }" },
    { "a.go": go("const version = 3"), "b.go": go("func f() []byte { return []byte{version} }") },
    {
      "wire/a.go": go("const Version = 3"),
      "b.go": 'package main\nimport "x/wire"\nfunc main() { send(wire.Version) }',
    },
    { "a.go": go("type H struct { Version int }\nfunc f() { h := H{Version: 3}; json.Marshal(&h) }") },
    { "a.go": go("type H struct { version int }\nvar h = H{version: 3}\nfunc (o *H) f() int { return o.version }") },
    {
      "src/a.rs": "pub const VERSION: u8 = 3;",
      "src/b.rs": "use crate::a::VERSION;\nfn f() -> Vec<u8> { vec![VERSION] }",
    },
    { "src/a.rs": "pub const VERSION: u8 = 3;", "src/b.rs": "use crate::a::*;\nfn f(b: &mut B) { b.push(VERSION); }" },
    { "a.rs": "struct H;\nimpl H { const VERSION: u8 = 3; fn f() -> u8 { Self::VERSION } }" },
    {
      "A.java": "class A { static final int VERSION = 3; }",
      "B.java": "class B { void f() { out.write(A.VERSION); } }",
    },
    { "A.java": "class A { int version = 3; String f() { return gson.toJson(this); } }" },
  ])("decides: %j", async (files) => {
    expect(await summaryFor(VERSION, files)).toBe("SATISFIED 3");
  });
});

describe("a value that nothing reads", () => {
  it.each([
    { "a.py": "version = 3" },
    { "a.py": "version = 4" },
    { "a.py": "version = 3\nversion\n__all__ = ['version']" },
    { "a.py": "version = 3\nassert version == 3" },
    { "a.py": "version = 3\ndef f():\n    unused = str(version)\n    return 2" },
    { "a.py": "version = 3\ndef f():\n    if False:\n        return version\n    return 2" },
    { "a.py": "version = 3\ndef f():\n    return 2\n    return version" },
    { "a.py": "version = 3", "tests/test_a.py": "from a import version\nsend(version)" },
    { "a.py": "version = 3", "examples/b.py": "from a import version\nsend(version)" },
    { "a.py": "version = 3", "b.py": "from a import version" },
    { "a.py": "version = 3", "b.js": "send(version);" },
    { "a.py": "version = 3\ndef f(request):\n    return request.version" },
    { "a.py": "def f():\n    version = 3\ndef g():\n    return version" },
    { "a.py": "import sys\nclass H:\n    version = 3\nprint(sys.version)" },
    { "a.py": "class H:\n    version = 3\nclass G:\n    def f(self):\n        return self.version" },
    { "a.py": "class H:\n    def __init__(self):\n        self.version = 3\ndef f():\n    return H()" },
    { "a.py": "h = {'version': 3, 'size': 1}\nsend(h['size'], other['version'])" },
    { "a.py": "def f():\n    h = dict(version=3)\n    return 2" },
    { "a.js": "export const version = 3;\nconsole.log(process.version);" },
    { "a.js": "const version = 3;\nexport { version };" },
    { "a.js": "const version = 3;\nmodule.exports = { version };" },
    { "a.js": "export default { version: 3 };" },
    { "a.js": "const version = 3;\nfunction f() { void version; const g = () => version; return 2; }" },
    { "a.ts": "const version = 3;\ntype V = typeof version;" },
    { "a.c": "static int version = 3;\nint f(void) { (void)version; return 2; }" },
    { "a.c": "static int version = 3;", "b.c": "extern int version;\nint f(void) { return version; }" },
    { "a.c": "#define VERSION 3\n#ifdef VERSION\n#endif\n#if 0\nint f(void) { return VERSION; }\n#endif\n" },
    { "notes.h": "#define VERSION 3\n", "a.c": "#include <lib.h>\nint f(void) { return VERSION; }" },
    { "a.cpp": "constexpr int version = 3;\nstatic_assert(version == 3);" },
    { "a.go": go("const version = 3\nvar _ = version\nfunc f() int { _ = version; return 2 }") },
    { "a/a.go": go("const Version = 3"), "b/b.go": go("func f() string { return runtime.Version() }") },
    { "a.rs": "const VERSION: u8 = 3;\nfn f() -> u8 { let _ = VERSION; 2 }\n#[test]\nfn t() { send(VERSION); }" },
    {
      "A.java": "class A { static final int VERSION = 3; }",
      "B.java": "class B { int f() { return Build.VERSION; } }",
    },
  ])("decides nothing: %j", async (files) => {
    expect(await summaryFor(VERSION, files)).toMatch(/^DECLINED `\w+` is given a value that the program never reads$/);
  });

  it("decides as a bound symbol, and not as a bound file", async () => {
    const files = { "a.py": "version = 3" };
    expect(await summaryFor(VERSION, files, { binding: { symbol: "version" } })).toBe("SATISFIED 3");
    expect(await findingFor(VERSION, files, { binding: { files: ["a.py"] } })).toMatchObject({
      cause: "SUBJECT_NOT_FOUND",
      lines: [{ file: "a.py", line: 1 }],
    });
    const read = { ...files, "b.py": "import a\nsend(a.version)" };
    expect(await summaryFor(VERSION, read, { binding: { files: ["a.py"] } })).toBe("SATISFIED 3");
  });
});

/** How each language writes a constant, and a function that returns an expression. */
const script = {
  constant: (name, value) => `const ${name} = ${value};`,
  returns: (name, value) => `function ${name}() { return ${value}; }`,
};
const cLike = {
  constant: (name, value) => `static const int ${name} = ${value};`,
  returns: (name, value) => `int ${name}() { return ${value}; }`,
};
const LANGUAGES = {
  py: {
    constant: (name, value) => `${name} = ${value}`,
    returns: (name, value) => `def ${name}():\n    return ${value}`,
  },
  js: script,
  ts: script,
  c: cLike,
  cpp: cLike,
  go: {
    constant: (name, value) => `const ${name} = ${value}`,
    returns: (name, value) => `func ${name}() int { return ${value} }`,
    wrap: go,
  },
  rs: {
    constant: (name, value) => `const ${name}: u8 = ${value};`,
    returns: (name, value) => `fn ${name}() -> u8 { ${value} }`,
  },
  java: {
    ...cLike,
    constant: (name, value) => `static final int ${name} = ${value};`,
    wrap: (body, name) => `class ${name} {\n${body}\n}`,
  },
};

describe.each(Object.entries(LANGUAGES))(
  "a change in %s",
  (extension, { constant, returns, wrap = (body) => body }) => {
    const file = (name, ...lines) => ({ [`${name}.${extension}`]: `${wrap(lines.join("\n"), name)}\n` });
    const three = constant("VERSION", 3);
    const literal = file("wire", returns("first", 2));
    const named = file("wire", constant("VERSION", 2), returns("first", "VERSION"));
    const sound = file("wire", three, returns("first", "VERSION"));

    it.each([
      ["alters the value", named, sound],
      ["brings in a constant that an old function uses", literal, sound],
      [
        "uses it through new helpers",
        literal,
        file("wire", three, returns("b", "VERSION"), returns("a", "b()"), returns("first", "a()")),
      ],
      [
        "uses it through a new constant",
        literal,
        file("wire", three, constant("NEXT", "VERSION"), returns("first", "NEXT")),
      ],
      ["renames the constant", file("wire", constant("V", 3), returns("first", "V")), sound],
      ["renames its reader", named, file("wire", three, returns("initial", "VERSION"))],
      ["moves the file", named, file("frame", three, returns("first", "VERSION"))],
      ["touches another file", sound, { ...sound, ...file("notes", returns("other", 1)) }],
    ])("decides when it %s", async (_what, before, after) => {
      expect(await summaryFor(VERSION, after, { before })).toBe("SATISFIED 3");
    });

    it.each([
      ["adds a file that defines and reads it", { ...literal, ...file("notes", three, returns("other", "VERSION")) }],
      ["gives a new file's reader an old name", { ...literal, ...file("notes", three, returns("first", "VERSION")) }],
      ["adds a function that nothing calls", file("wire", three, returns("other", "VERSION"), returns("first", 2))],
      [
        "adds functions that call each other",
        file("wire", three, returns("a", "b() + VERSION"), returns("b", "a()"), returns("first", 2)),
      ],
      [
        "adds a chain of constants",
        file("wire", three, constant("A", "VERSION"), constant("B", "A"), returns("first", 2)),
      ],
    ])("decides nothing when it %s", async (_what, after) => {
      expect(await summaryFor(VERSION, after, { before: literal })).toContain("no code that was there before reaches");
    });

    it.each([undefined, { symbol: "VERSION" }])(
      "decides nothing when it cuts the reader off, bound to %j",
      async (binding) => {
        for (const decoy of ["", returns("other", "VERSION")]) {
          const after = file("wire", three, decoy, returns("first", 2));
          expect(await summaryFor(VERSION, after, { before: named, binding })).toContain(
            "the change took that read away",
          );
        }
      },
    );

    it("needs no read of a bound symbol that had none", async () => {
      const setting = { before: file("wire", constant("VERSION", 2)), binding: { symbol: "VERSION" } };
      expect(await summaryFor(VERSION, file("wire", three), setting)).toBe("SATISFIED 3");
    });
  },
);

describe("a name that a change brings in", () => {
  const FIRST = "def first(d):\n    d.get('a')\n    return 2\n";
  const CLASS =
    "class H:\n    def __init__(self):\n        self.size = 1\n    def first(self, request):\n        log(request.version)\n        return 2\n";

  it.each([
    ["a.py", FIRST, "def first(d):\n    version = 3\n    return version"],
    ["a.py", FIRST, "def first(d):\n    return json.dumps({'version': 3})"],
    ["a.py", FIRST, "def header():\n    return {'version': 3}\ndef first(d):\n    return header()"],
    ["a.py", FIRST, "version = 3\ndef pack(v):\n    return bytes([v])\ndef first(d):\n    return pack(version)"],
    [
      "a.py",
      FIRST,
      "class H:\n    def __init__(self):\n        self.version = 3\n    def pack(self):\n        return self.version\ndef first(d):\n    return H().pack()",
    ],
    ["a.py", FIRST, "version = 3\nHEAD = struct.pack('B', version)\ndef first(d):\n    return HEAD"],
    ["a.py", CLASS, CLASS.replace("size = 1", "version = 3").replace("return 2", "return self.version")],
    ["a.py", "send(2)", "version = 3\nsend(version)"],
    ["a.py", "HEAD = [2, 0]", "version = 3\nHEAD = [version, 0]"],
    [
      "a.py",
      "def first(:\n    return 2\ndef second():\n    return 2",
      "version = 3\ndef second():\n    return version",
    ],
    ["a.js", "export const first = () => 2;", "const version = 3;\nexport const first = () => version;"],
    [
      "a.js",
      "exports.first = function () { return 2; };",
      "const version = 3;\nexports.first = function () { return version; };",
    ],
    ["a.js", "on('open', () => send(2));", "const version = 3;\non('open', () => send(version));"],
    ["a.c", "#define FIRST 2\n", "#define VERSION 3\n#define FIRST VERSION\n"],
    [
      "a.go",
      go("func (c *C) first() int { return 2 }"),
      go("const version = 3\nfunc (c *C) v() int { return version }\nfunc (c *C) first() int { return c.v() }"),
    ],
  ])("decides in %s, from %j to %j", async (path, before, after) => {
    expect(await summaryFor(VERSION, { [path]: after }, { before: { [path]: before } })).toBe("SATISFIED 3");
  });

  it.each([
    { "a.py": "from limits import VERSION\ndef first(d):\n    return VERSION", "limits.py": "VERSION = 3" },
    { "a.py": "import b\ndef first(d):\n    return b.pack()", "b.py": "VERSION = 3\ndef pack():\n    return VERSION" },
  ])("decides from a new file that old code uses: %j", async (after) => {
    expect(await summaryFor(VERSION, after, { before: { "a.py": FIRST } })).toBe("SATISFIED 3");
  });

  it.each([
    ["a.py", FIRST, `${FIRST}version = 3\nprint(version)`],
    ["a.py", FIRST, `${FIRST}version = 3\ndef other():\n    return version\nother()`],
    ["a.py", FIRST, `version = 3\ndef first(e):\n    return version\n${FIRST}`],
    ["a.py", FIRST, `${FIRST}version = 3\nclass N:\n    def get(self):\n        return version`],
    ["a.py", FIRST, "version = 3\ndef other():\n    return version\ndef first(d):\n    other()\n    return 2"],
    ["a.py", FIRST, "version = 3\ndef ignore(v):\n    pass\ndef first(d):\n    ignore(version)\n    return 2"],
    ["a.py", FIRST, "version = 3\ndef first(d):\n    def inner():\n        return version\n    return 2"],
    ["a.py", FIRST, "version = 3\ndef first(d):\n    a = b = version\n    return 2"],
    ["a.py", "print(1)", "version = 3\nprint(1)\nprint(version)"],
    ["a.py", CLASS, CLASS.replace("size = 1", "version = 3")],
    ["a.py", CLASS, `version = 3\n${CLASS.replace("size = 1", "version = version")}`],
    ["a.py", CLASS, `version = 3\n${CLASS.replace("size = 1", "spare = version")}`],
    [
      "a.js",
      "module.exports = { first: () => 2 };",
      "const version = 3;\nmodule.exports = { first: () => 2, other: () => version };",
    ],
    [
      "a.js",
      "module.exports = { first };",
      "const version = 3;\nfunction other() { return version; }\nmodule.exports = { first, other };",
    ],
    ["a.js", "const c = { size: 1 };\nsend(c.size);", "const c = { size: 1, version: 3 };\nsend(c.size);"],
    [
      "A.java",
      "class A {\nint f() { return 2; }\n}",
      "class A {\nstatic final int VERSION = 3;\nint f(int a) { return VERSION; }\nint f() { return 2; }\n}",
    ],
  ])("decides nothing in %s, from %j to %j", async (path, before, after) => {
    const summary = await summaryFor(VERSION, { [path]: after }, { before: { [path]: before } });
    expect(summary).toMatch(/never reads|no code that was there before reaches/);
  });

  it("is judged alike when the earlier file had a byte-order mark and CRLF", async () => {
    const before = { "a.py": `\uFEFF${FIRST.replaceAll("\n", "\r\n")}` };
    const after = { "a.py": "version = 3\ndef first(d):\n    return version\n" };
    expect(await summaryFor(VERSION, after, { before })).toBe("SATISFIED 3");
  });

  it("is not read by a test that became a program", async () => {
    const reader = "version = 3\ndef check():\n    return version";
    const before = { "a.py": FIRST, "tests/b.py": reader };
    expect(await summaryFor(VERSION, { "a.py": FIRST, "b.py": reader }, { before })).toContain("came with the change");
  });
});
