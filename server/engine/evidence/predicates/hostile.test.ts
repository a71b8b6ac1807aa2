import { describe, expect, it } from "vitest";
import { COUNT, MODE, VERSION, findingFor } from "@/tests/support/predicates";

/** Each source holds the stated value in a form that is read, and spoils it in some way. */
function declines(statement, path, prefix, endings) {
  it.each(endings)(`${path}: ${prefix} %s`.replaceAll("\n", " "), async (ending) => {
    const finding = await findingFor(statement, { [path]: `${prefix}\n${ending}\n` });
    expect(finding).toMatchObject({ outcome: "DECLINED", cause: "UNREADABLE" });
    expect(finding.lines[0].file).toBe(path);
    expect(finding.reason).not.toContain("cannot be parsed");
  });
}

describe("a value that may change", () => {
  declines(VERSION, "a.py", "version = 3", [
    "version += 1",
    "version = 4",
    "version = read()",
    "a, version = 1, 4",
    "[a, *version] = x",
    "(version) = 4",
    "a = version = 4",
    "for version in range(9): pass",
    "del version",
    "del (a, version)",
    "(version := 4)",
    "with a as version: pass",
    "with a as (b, version): pass",
    "with a as b.version: pass",
    "import version",
    "import a as version",
    "from a import version",
    "from a import b as version",
    "from a import *",
    "def version(): pass",
    "def f(version=4): pass",
    "f = lambda version: 1",
    "try: pass\nexcept E as version: pass",
    "match a:\n    case version: pass",
    "match a:\n    case [*version]: pass",
    "match a:\n    case 1 as version: pass",
    "type version = int",
    "setattr(a, 'version', 4)",
    "setattr(a, 'ver' + 'sion', 4)",
    "a['version'] = 4",
    "a['version'] += 1",
    "globals().update(a)",
    "exec(a)",
    "key = 'version'\na[key] = 4",
    "a = {'version': 3, **b}",
    "a = {'version': 3, b: 4}",
    "a.version = b.version",
    "a.set_version(4)",
    "a.version(4)",
    "@dataclass\nclass H:\n    version: int = 3\nH(4)",
    "@dataclass\nclass H:\n    version: int = 3\nclass G(H): pass\nG(*a)",
  ]);
  declines(VERSION, "a.ts", "let version = 3;", [
    "version++;",
    "version ||= 4;",
    "[version] = a;",
    "({ version } = a);",
    "({ a: version } = b);",
    "({ version = 4 } = a);",
    "({ a: b.version } = c);",
    "(version as number) = 4;",
    "version! = 4;",
    "for (version of a);",
    "for (a.version in b);",
    "delete a.version;",
    "a['version'] = 4;",
    "a[`version`] = 4;",
    "try {} catch (version) {}",
    "const f = version => 1;",
    "a = { version, ...b };",
    "a = { version: 3, [b]: 4 };",
    "a = { ['version']: 4 };",
    "a = { get version() { return 4; } };",
    "Object.defineProperty(a, 'version', b);",
    "eval(a);",
    "with (a) {}",
    "export { a as version };",
    "export { version } from 'other';",
    "class A { constructor(public version = 3) {} }",
    "class A { version: number; f() { this.version = 3; } }",
  ]);
  declines(VERSION, "a.c", "int version = 3;", [
    "int *p = &version;",
    "int *p = &(version);",
    "void f(void) { version--; }",
    "void f(void) { version <<= 1; }",
    "void f(void) { BUMP(version); }",
    "#define bump(a) a++\nvoid f(void) { bump(version); }",
    "#define BUMP version++",
    "#define version other",
    "#undef version",
    'void f(void) { asm("" : "=r"(version)); }',
    "struct h { int version; } one = {4};",
    "struct h { int version; };\nstruct h one = {4};",
    "struct h { int version; };\ntypedef struct h t;\nt all[] = {{4}};",
    "struct h { int version; };\nstruct g { struct h h; };\nstruct g one = {.h = {4}};",
    "union u { int version; char other; };",
  ]);
  declines(VERSION, "a.cpp", "int version = 3;", [
    "int &r = version;",
    "auto &&r{version};",
    "void f() { g(version); }",
    "void f() { std::cin >> version; }",
    "int &f() { return version; }",
    "auto f() -> int & { return version; }",
    "void f() { (a ? version : b) = 4; }",
    "void f() { (int &)version = 4; }",
    "void f() { std::tie(version) = a; }",
    "struct H { int version = 3; };\nH h{4};",
    "struct H { int version = 3; };\nauto h = H{4};",
    "void f() { auto [version] = a; }",
    "void f() { T t(version); }",
    "void f() { for (int version : a) {} }",
    "void f() { auto g = [version = 4] { return 1; }; }",
  ]);
  declines(VERSION, "a.go", "package a\nvar version = 3", [
    "func f() { version++ }",
    "func f() { version += 1 }",
    "func f() { g(&version) }",
    "func f() { a, version = g() }",
    "func f() { a, version = 3, 4 }",
    "func f() { for version = range a {} }",
    "func f() { select { case version = <-a: } }",
    "func f() { switch version := a.(type) {} }",
    "func f() { version.Bump() }",
    "func f() (version int) { return 4 }",
    "type H struct { Version int }\nvar h = []H{{4}}",
    'func f() { a["version"] = 4 }',
  ]);
  declines(VERSION, "a.rs", "fn f() { let mut version = 3;", [
    "version += 1; }",
    "g(&mut version); }",
    "version.add_assign(1); }",
    "bump!(version); }",
    "(version, a) = b; }",
    "let ref mut a = version; }",
    "match version { ref mut a => *a = 4 } }",
    "match a { version => {} } }",
    "if let Some(version) = a {} }",
    "let H { version } = a; }",
    'println!("{}", { version = 4; 1 }); }',
    'println!("{}", g(&mut version)); }',
    "let r#version = 4; }",
  ]);
  declines(VERSION, "A.java", "class A { int version = 3;", [
    "void f() { version++; } }",
    "void f() { this.version |= 4; } }",
    "A(int version) { this.version = version; } }",
    "void f() { for (int version : a) {} } }",
    'void f() { A.class.getField("version").set(this, 4); } }',
    "void f() { if (a instanceof Integer version) {} } }",
    "void f() { a.setVersion(4); } }",
  ]);
});

describe("a value that is not what it seems", () => {
  declines(VERSION, "a.py", "", [
    "version = 7 / 2",
    "version = 7 ^ 0 & 3",
    "version = 3.0",
    "version = '3'",
    "version = 3,",
    "version = 3 if a else 4",
    "if a:\n    version = 3",
    "while a:\n    version = 3",
    "version = 9 ** 9 ** 9",
    "version = 3 // 0",
    "N = 3\nN = 4\nversion = N",
    "version = N\nN = 3",
    "class A:\n    N = 3\nversion = N",
    "N = 3\nversion = other.N",
    "if a:\n    N = 3\nversion = N",
    "N = 3\ndef f(N):\n    version = N",
  ]);
  declines(VERSION, "a.js", "", [
    "const version = 7 / 2;",
    "const version = 2 ** 32 + 3 | 0;",
    "const version = 3 << 32;",
    "const version = 03;",
    "const version = '1' + 2;",
    "let version;\nfunction f() { version = 3; }",
    "a && (version = 3);",
    "{ const N = 3; }\nconst version = N;",
    "var N = 3;\nconst version = N;",
  ]);
  declines(VERSION, "a.c", "", [
    "uint8_t version = 259;",
    "_Bool version = 3;",
    "flag_t version = 3;",
    "int *version = 3;",
    "int version;\nvoid f(void) { version = 3; }",
    "struct h { unsigned version : 1; };\nvoid f(struct h *p) { p->version = 3; }",
    "struct h { int version : 2; };\nstruct h a = {.version = 3};",
    "void f(struct h *p) { p->version = 3; }",
    "#if 0\n#define VERSION 3\n#endif",
    "#ifndef VERSION\n#define VERSION 3\n#endif",
    "#define VERSION 3 /* and */ + 1;",
    "#define N 2 - 1\nint version = N * 3;",
    "#define VERSION 3) + (1",
    "#define A B\n#define B A\nint version = A;",
    "int version = (1u - 2) / 2 + 3;",
    "int version = -0x80000000 / 0x7fffffff + 4;",
    "enum { A = 2,\n#ifdef X\nB,\n#endif\nVERSION };",
    "int version = 3 * sizeof(int);",
  ]);
  declines(VERSION, "a.rs", "", [
    "const VERSION: u8 = (192 << 1) >> 7;",
    "const VERSION: u8 = !0 + 4;",
    '#[cfg(feature = "a")]\nconst VERSION: u8 = 3;',
    "const VERSION: u8 = 259 as u8;",
  ]);
  declines(VERSION, "a.go", "", [
    "package a\nconst n float64 = 7\nconst version = n / 2",
    "//go:build ignore\npackage a\nconst version = 3",
  ]);
  declines(VERSION, "A.java", "", [
    "class A { int version = 0xFFFFFFFF / 0x55555555; }",
    "class A { int version = 3 << 32; }",
    "class A { int version; void f() { version = 3; } }",
    "enum A { VERSION(3); final int code; A(int code) { this.code = code + 1; } }",
  ]);
});

describe("a list that may not have its length", () => {
  declines(COUNT, "a.py", "count = [0, 0, 0, 0]", [
    "count.append(0)",
    "grow = count.append",
    "count += [0]",
    "count[1:] = []",
    "del count[0]",
    "a = count",
    "grow(count)",
    "grow(a=count)",
    "a = [count]",
    "(count or a).pop()",
    "[count][0].pop()",
    "for a in [count]: a.pop()",
    "a = {'b': count}",
    "def f(): return count",
    "def f(a=count): pass",
    "a = count = [0, 0, 0, 0]",
    "count = [0, 0, 0, *a]",
    "count = {0, 0, 0, 0}",
    "count = [0 for a in 'abcd']",
    "a = [count for b in c]",
    "getattr(a, 'count').pop()",
    "a.get('count').pop()",
    "a['count'].pop()",
    "a = [*[count]]",
    "def f(len): len(count)",
  ]);
  declines(COUNT, "a.js", "const count = [0, 0, 0, 0];", [
    "count.push(0);",
    "count.length = 0;",
    "count.length--;",
    "count[9] = 0;",
    "count['push'](0);",
    "count[key](0);",
    "grow(count);",
    "const a = { count };",
    "(count ?? a).pop();",
    "a.count = [0, 0, , 0, 0];",
    "a.count = [0, 0, 0, ...b];",
    "grow(a.count = [0, 0, 0, 0]);",
    "[count.length] = [0];",
    "tag`${count}`;",
    "export default count;",
  ]);
  declines(COUNT, "a.c", "", [
    "int count[8] = {0, 0, 0, 0};",
    "int count[4] = {0, 0};",
    "int count[] = {0, 0, 0, [9] = 0};",
    "struct p count[] = {0, 0, 0, 0};",
    "int count[][2] = {0, 0, 0, 0};",
    "#define TWO 0, 0\nint count[] = {0, 0, 0, TWO};",
    'char count[] = "abcd";',
    "int count = {4};",
    'char count[] = {"abcd"};',
  ]);
  declines(COUNT, "a.cpp", "", [
    "std::set<int> count = {0, 0, 0, 0};",
    "std::vector<int> count{0, 0, 0, 0};\nvoid f() { count.pop_back(); }",
    "std::array<int, 8> count{0, 0, 0, 0};",
  ]);
  declines(COUNT, "a.go", "package a", [
    "var count = [8]int{0, 0, 0, 0}",
    "var count = []int{0, 0, 0, 9: 0}",
    "var count = []int{0, 0, 0, 0}\nfunc f() { count = append(count, 0) }",
  ]);
  declines(COUNT, "a.rs", "", [
    "const COUNT: [u8; 4] = [0; 4];",
    "fn f() { let mut count = vec![0, 0, 0, 0]; count.pop(); }",
    "fn f() { let count = vec![0, 0, 0, 0]; let mut a = count; }",
  ]);
});

describe("a flag that may not be the stated one", () => {
  declines(MODE, "a.py", "def f(flag_x, flag_y):", [
    "    mode = 2 if flag_y else 1",
    "    mode = 2 if flag_x and flag_y else 1",
    "    flag_x = not flag_x\n    mode = 2 if flag_x else 1",
    "    mode = 2 if flag_x else 1\n    mode = 1",
    "    if flag_y:\n        mode = 2 if flag_x else 1",
    "    if flag_y:\n        pass\n    elif flag_x:\n        mode = 2",
    "    if not flag_x:\n        mode = 2",
    "    if flag_x:\n        return 1\n    mode = 2",
    "    mode = 1\n    if flag_x:\n        if flag_y: return mode\n        mode = 2",
    "    mode = 1\n    send(mode)\n    if flag_x:\n        mode = 2",
    "    a.mode = 1\n    if flag_x:\n        b.mode = 2",
    "    send(mode=1)\n    if flag_x:\n        send(mode=2)",
    "    if not flag_x:\n        a.mode = 1\ndef g():\n    a.mode = 2",
    "    mode = 1\n    if flag_x:\n        def g():\n            mode = 2",
    "    if not flag_x:\n        mode = 1\n    elif flag_y:\n        pass\n    else:\n        mode = 2",
  ]);
  declines(MODE, "a.js", "function f(flagX) {", [
    "let mode = 1; if (flagX) { let mode = 2; } }",
    "let mode; if (flagX) { let mode = 2; } else { mode = 1; } }",
    "flagX = 0; const mode = flagX ? 2 : 1; }",
  ]);
  declines(MODE, "a.c", "int f(int flag_x) {", [
    "g(&flag_x); int mode = flag_x ? 2 : 1; }",
    "int mode = 1; if (flag_x); mode = 2; }",
    "int mode = flag_x ?: 2; }",
  ]);
  declines(MODE, "a.go", "package a\nfunc f(flagX bool) {", [
    "mode := 1\nif flagX := false; flagX { mode = 2 }\n}",
    "mode := 1\nif flagX { mode := 2 }\n}",
  ]);
});
