import { describe, expect, it } from "vitest";
import { COUNT, MODE, VERSION, summaryFor } from "@/tests/support/predicates";

/** Many of these fragments never use their value. A bound symbol needs no read. */
async function valueIn(statement, files) {
  const summary = await summaryFor(statement, files);
  const symbol = /`(.+)` is given a value that the program never reads/.exec(summary)?.[1];
  return symbol ? summaryFor(statement, files, { binding: { symbol } }) : summary;
}

const inC = (body) => `int header(int flag_x) {\n${body}\n}\n`;
const inGo = (body) => `package wire\n${body}\n`;
const inJava = (body) => `class Wire {\n${body}\n}\n`;

describe("a value of 3", () => {
  it.each([
    ["a.py", "version = 3\nprint(version, f'{version}', version + 1)\nsend(version)"],
    ["a.py", "class A:\n    def __init__(self):\n        self.version: int = 0b11"],
    ["a.py", "h = Header(version=3)\nprint(h.version)"],
    ["a.py", "h = {**defaults, 'version': 3}\nprint(h['version'], h.get('version'))"],
    ["a.py", "VERSION = 3\nh = Header(version=VERSION)"],
    ["a.py", "BASE = 1\nclass Kind(Enum):\n    VERSION = BASE + 2"],
    ["a.py", "version = -7 // 2 + 7"],
    ["a.py", "version = -1 % 4"],
    ["a.js", "const version = 6 / 2;\nmodule.exports = { version };"],
    ["a.js", "class A { #version = 3; read() { return this.#version; } }"],
    ["a.js", "const h = { ...base, 'version': 0o3 };"],
    ["a.js", "class A { version; constructor() { this.version = 3; } }"],
    ["a.jsx", "const version = 3;\nexport const A = () => <p>{version}</p>;"],
    ["a.ts", "export const version = 3 as const;"],
    ["a.ts", "enum Kind { A = 1, B, Version }"],
    ["a.ts", "interface H { version: number }\nconst h: H = { version: 3 };"],
    ["a.tsx", "const VERSION: number = 3;\nconst a = <b title={VERSION} />;"],
    ["a.c", "static const int version = 0x03;"],
    ["a.c", "#define VERSION (7 / 2) /* three */\nint f(void) { return MIN(VERSION, 9); }\n"],
    ["a.c", "#define VERSION 3 // three\n#define NEXT (VERSION + 1)\n"],
    ["a.c", "enum { A = 2, VERSION };"],
    ["a.c", "#define OTHER 1 /* one / two\n * three\n */\n#define VERSION 3\n"],
    ["a.py", "version = 3\nsetattr(a, 'other', 4)"],
    ["a.c", "struct h { uint8_t version : 4; };\nvoid f(struct h *p) { p->version = 03; }"],
    ["a.c", "#define VERSION 3\ntypedef struct { int version; } h;\nh one = { .version = VERSION };"],
    [
      "a.h",
      '#ifndef A_H\n#define A_H\n#ifdef __cplusplus\nextern "C" {\n#endif\n#define VERSION 3\n#ifdef __cplusplus\n}\n#endif\n#endif\n',
    ],
    ["a.cpp", "namespace wire { constexpr std::uint8_t version{3}; }\nint f() { return g(wire::version); }"],
    ["a.cpp", "class H { int version; public: H() : version(3) {} };"],
    ["a.cpp", "struct H { int version = static_cast<int>(3u); };"],
    ["a.cpp", "enum class Kind : uint8_t { Version = 3 };"],
    ["a.go", inGo("const Version = 3")],
    ["a.go", inGo("const (\nA uint8 = iota + 1\nB\nVersion\n)")],
    ["a.go", inGo('type H struct { Version uint8 `json:"v"` }\nvar h = H{Version: 7 &^ 4}')],
    ["a.go", inGo("func f() int { other, version := 1, 3; return other + version }")],
    ["a.rs", '//!\n///\npub const VERSION: u8 = 3;\nfn f() { println!("{}", VERSION); }'],
    ["a.rs", "struct H { version: u8 }\nfn f() -> H { H { version: (1 << 2) - 1 } }"],
    ["a.rs", "const VERSION: u8 = 003;\n#[cfg(test)]\nmod tests { const VERSION: u8 = 4; }"],
    ["a.rs", "enum Kind { A = 2, Version }"],
    ["A.java", inJava("static final int VERSION = 3;")],
    [
      "A.java",
      inJava("static final int BASE = 6; private final byte version; Wire() { this.version = (byte) (BASE >>> 1); }"),
    ],
    ["A.java", "enum Kind { VERSION(3); private final int code; Kind(int code) { this.code = code; } }"],
  ])("is read in %s: %s", async (path, source) => {
    expect(await valueIn(VERSION, { [path]: source })).toBe("SATISFIED 3");
  });
});

describe("a count of 4", () => {
  it.each([
    ["a.py", "count = [\n 0, # first\n 1, [2, 3], 'a,b',\n]\nprint(len(count), count[0])"],
    ["a.py", "count = 1, 2, 3, 4\nsend(count)"],
    ["a.js", "function f() { const count = [1, 2, 3, 4,]; return { count, size: count.length }; }"],
    ["a.ts", "export const count = Object.freeze([1, 2, 3, 4]);\nsend(count);"],
    ["a.c", "int count[] = {1, 2, 3, 4};\nvoid f(void) { count[0] = 2; send(count); }"],
    ["a.c", "#define N 4\nstruct h { uint8_t count[N]; };"],
    ["a.c", 'const char *count[4] = {"a", "b", "c", "d"};'],
    ["a.cpp", "std::array<int, 4> count = {1, 2, 3, 4};"],
    ["a.cpp", "std::vector<int> count{1, 2, 3, 4};\nint f() { return count.size(); }"],
    ["a.go", inGo("var count = []int{1, 2, 3, 4}")],
    ["a.go", inGo("var count [4]int")],
    ["a.rs", "const COUNT: [u8; 4] = [1, 2, 3, 4];"],
    ["a.rs", "fn f() -> usize { let count = vec![1, g(2, 3), 3, 4,]; count.len() }"],
    ["A.java", inJava("int[] count = new int[] {1, 2, 3, 4};")],
    ["A.java", inJava("List<Integer> count = List.of(1, 2, 3, 4);")],
  ])("is read in %s: %s", async (path, source) => {
    expect(await valueIn(COUNT, { [path]: source })).toBe("SATISFIED 4");
  });
});

describe("a value under the stated flag", () => {
  const sources = [
    ["a.py", "def f(flag_x):\n    mode = OFF if not flag_x else ON"],
    ["a.py", "def f(flag_x):\n    if flag_x:\n        mode = ON\n    else:\n        mode = OFF"],
    ["a.py", "def f(flag_x):\n    mode = OFF\n    if flag_x:\n        mode = ON"],
    ["a.py", "def f(flag_x):\n    mode = ON\n    if not flag_x:\n        mode = OFF"],
    ["a.py", "def f(flag_x):\n    if flag_x:\n        return {'mode': ON}\n    else:\n        return {'mode': OFF}"],
    [
      "a.py",
      "class A:\n    def __init__(self, flag_x):\n        self.flag_x = flag_x\n    def f(self):\n        self.mode = ON if self.flag_x else OFF",
    ],
    ["a.js", "function f({ flagX }) { return { mode: flagX ? ON : OFF }; }"],
    ["a.ts", "function f(flagX: boolean) { let mode; if (!flagX) mode = OFF; else mode = ON; return mode; }"],
    ["a.c", inC("int mode; if (flag_x) { mode = ON; } else { mode = OFF; } return mode;")],
    ["a.cpp", inC("int mode = OFF; if (flag_x) mode = ON; return mode;")],
    ["a.go", inGo("func f(flagX bool) int {\nmode := OFF\nif flagX {\nmode = ON\n}\nreturn mode\n}")],
    ["a.rs", "fn f(flag_x: bool) -> u8 { let mode = if flag_x { ON } else { OFF }; mode }"],
    ["a.rs", "fn f(flag_x: bool) -> u8 { let mut mode = OFF; if flag_x { mode = ON; } mode }"],
    [
      "A.java",
      inJava("int f(boolean flagX) { int mode; if (!flagX) { mode = OFF; } else { mode = ON; } return mode; }"),
    ],
  ];

  it.each(sources)("is read in %s: %s", async (path, source) => {
    const files = (on, off) => ({ [path]: source.replace("ON", on).replace("OFF", off) });
    expect(await valueIn(MODE, files("2", "1"))).toBe("SATISFIED 2");
    expect(await valueIn(MODE, files("1", "2"))).toBe("VIOLATED 1");
    expect(await valueIn("Unless flag X is set, the mode field shall be 2.", files("1", "2"))).toBe("SATISFIED 2");
  });
});

describe("a constant of another file", () => {
  it.each([
    { "p/limits.py": "CURRENT = 3", "p/a.py": "from .limits import CURRENT\nversion = CURRENT" },
    { "p/limits.py": "CURRENT = 3", "p/a.py": "from p import limits\nversion = limits.CURRENT" },
    { "p/limits.py": "VERSION = 3", "a.py": "from p.limits import VERSION\nsend(version=VERSION)" },
    {
      "limits.ts": "export const VERSION = 3;",
      "p/a.ts": 'import { VERSION } from "../limits.js";\nsend({ version: VERSION });',
    },
    {
      "limits.js": "const CURRENT = 3;\nmodule.exports = { CURRENT };",
      "a.js": 'const { CURRENT } = require("./limits");\nconst version = CURRENT;',
    },
    { "limits.h": "#define CURRENT 3\n", "a.c": '#include "limits.h"\nint version = CURRENT;' },
    { "limits.go": inGo("const current = 3"), "a.go": inGo("var version = current") },
    {
      "src/limits.rs": "pub const CURRENT: u8 = 3;",
      "src/a.rs": "use crate::limits::{CURRENT};\nconst VERSION: u8 = CURRENT;",
    },
    {
      "Limits.java": "class Limits { static final int CURRENT = 3; }",
      "Wire.java": inJava("int version = Limits.CURRENT;"),
    },
  ])("is followed in %j", async (files) => {
    expect(await valueIn(VERSION, files)).toBe("SATISFIED 3");
  });
});
