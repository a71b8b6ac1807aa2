import { describe, expect, it } from "vitest";
import { countSyntaxErrors, hollow, type Hollowing, overlapsInlineTest, pinnedNamesIn } from "./hollow";

async function hollowed(path: string, text: string, hollowing: Hollowing = "ZERO"): Promise<string | undefined> {
  return (await hollow(path, Buffer.from(text), hollowing))?.toString();
}

describe("hollow", () => {
  it.each([
    ["notes.txt", "def f(): return 1"],
    ["empty.py", ""],
    ["constants.py", "A = 1\n"],
    ["types.d.ts", "export const f = () => 1;"],
    ["derive.rs", "#[proc_macro]\npub fn f() {}"],
    ["build.rs", "fn main() {}"],
    ["large.py", `def f(): return 1\n#${"x".repeat(1024 * 1024)}`],
  ])("has nothing to alter in %s", async (path, text) => {
    expect(await hollowed(path, text)).toBeUndefined();
  });

  it("keeps a byte order mark, line endings and bytes of any encoding", async () => {
    const content = Buffer.from('\xef\xbb\xbfdef f():\r\n\t"\xe9\xff"\r\n\treturn 1\r\n', "latin1");
    const text = (await hollow("a.py", content, "ZERO"))?.toString("latin1");
    expect(text).toMatch(/^\xef\xbb\xbfdef _onus_armed/);
    expect(text).toContain('\t"\xe9\xff"\r\n\tif _onus_armed(): return None\r\n\treturn 1\r\n');
    expect(text).not.toMatch(/[^\r]\n/);
  });

  it("hollows what parses in a file with errors", async () => {
    const text = await hollowed("a.c", "int f(int a b c) { return 2; }\nLIB_API int g(void) { return 3; }\n");
    expect(text).toContain("int f(int a b c) { return 2; }");
    expect(text).toContain("int g(void) { if (1) { return 0; }");
  });

  it("goes by what a file defines where a name of Rust's is reused", async () => {
    const text = "type Result<T> = std::result::Result<Status<T>, E>;\nfn f() -> Result<u8> { g() }";
    expect(await hollowed("a.rs", text)).toBeUndefined();
  });
});

describe("constants", () => {
  it.each([
    ["a.py", "A = 0x0f, 255, 0o7, 1_000, 1.5, -128", "A = 0x10, 254, 0o10, 1001, 2.5, -127"],
    ["a.py", "A = [253, 254, 255]", "A = [254, 255, 253]"],
    ["a.py", 'A = {"key": True, 2: b"\\x00"}', 'A = {"key": False, 2: b"\\x01"}'],
    ["a.py", 'A = "%s\\n{name}ok"; B = "\\r\\n"', 'A = "%s\\n{name}pk"; B = "\\t\\n"'],
    ["a.py", "A = 60 * 60; B = A - 1", "A = 61 * 60; B = A - 1"],
    [
      "a.py",
      'A = bytes([1]); B = re.compile("a"); __all__ = ["A"]',
      'A = bytes([2]); B = re.compile("a"); __all__ = ["A"]',
    ],
    [
      "a.ts",
      'enum E { A = 1 }\nconst a: 1[] = [1n], b = require("b");',
      'enum E { A = 2 }\nconst a: 1[] = [2n], b = require("b");',
    ],
    ["a.go", "package a\nconst A, B = 1 << 7, 1<<8 - 1", "package a\nconst A, B = ((1 << 7) + 1), 1<<8 - 2"],
    ["a.go", "package a\nconst N = 1\nvar a = [N]int{5}", "package a\nconst N = 1\nvar a = [N]int{6}"],
    [
      "a.rs",
      'const A: [u8; 2] = [0xffu8; 2]; static B: &str = r#"a"#;',
      'const A: [u8; 2] = [0xfeu8; 2]; static B: &str = r#"b"#;',
    ],
    [
      "a.c",
      "#define A (3UL) /* 7 */\n#define B 07\n#define C f(1)\n",
      "#define A (4UL) /* 7 */\n#define B 010\n#define C f(1)\n",
    ],
    ["a.c", "#define A 3\n#define B 3\n#if A > 2\n#endif\n", "#define A 3\n#define B 4\n#if A > 2\n#endif\n"],
    ["a.cc", 'constexpr auto a = R"x(a)x";', 'constexpr auto a = R"x(b)x";'],
    [
      "A.java",
      "class A { static final byte A = 127; int b = 1; }",
      "class A { static final byte A = 126; int b = 1; }",
    ],
  ])("%s: %s", async (path, text, expected) => {
    expect(await hollowed(path, text, "DATA")).toBe(expected);
  });

  it("keeps those that another file needs at compile time", async () => {
    const pinned = await pinnedNamesIn("a.c", Buffer.from("#if BITS > 15\n#error\n#endif\n"));
    expect(await hollow("a.h", Buffer.from("#define BITS 15\n"), "DATA", pinned)).toBeNull();
  });
});

describe("inline tests", () => {
  it.each([
    ["a.rs", "fn code() -> u8 { 1 }\n", "#[cfg(test)]\nmod tests { const A: u8 = 1; fn help() {} }"],
    ["a.rs", "#[cfg(not(test))]\nfn code() {}\n", "#[ignore]\n#[tokio::test]\nasync fn t() {}"],
    ["a.rs", "fn code() {}\n", "/// assert!(code());\nstruct A;"],
    ["a.ts", "function code() {}\n", "if (import.meta.vitest) { it('t', () => {}); }"],
    ["a.py", "def code(): pass\n", "@mark\ndef test_a(): pass"],
    ["a.py", "def code(): pass\n", "class Checks(unittest.TestCase):\n  A = 1\n  def help(self): pass"],
    ["a.py", "def code():\n  ", '""">>> code()"""'],
    ["A.java", "void code() {}\n", "@ParameterizedTest void t() {}"],
    ["a.cc", "void code() {}\n", "TEST_F(A, b) { static const int a = 1; }"],
    ["a.cc", "void code() {}\n", 'TEST_CASE("a; {b}", "[c]") { static const int a = 1; }'],
    ["a.c", "void code(void) {}\n", "TEST(a, b) { code(); }"],
  ])("%s: %s%s", async (path, code, test) => {
    const content = Buffer.from(`\ufeff${code}${test}\n`);
    const at = (offset: number): Promise<boolean> => overlapsInlineTest(path, content, offset, offset + 1);
    expect(await at(content.indexOf("code"))).toBe(false);
    expect(await at(content.indexOf(test))).toBe(true);
    expect((await hollowed(path, content.toString(), "DATA")) ?? test).toContain(test);
  });
});

it("counts syntax errors", async () => {
  expect(await countSyntaxErrors("a.py", Buffer.from("a = 'é'\n"))).toBe(0);
  expect(await countSyntaxErrors("a.py", Buffer.from(""))).toBe(0);
  expect(await countSyntaxErrors("a.go", Buffer.from("package a\nfunc f( {"))).toBeGreaterThan(0);
  expect(await countSyntaxErrors("a.txt", Buffer.from("(("))).toBe(0);
});
