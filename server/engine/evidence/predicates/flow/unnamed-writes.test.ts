import { describe, expect, it } from "vitest";
import { COUNT, VERSION, findingFor, summaryFor } from "@/tests/support/predicates";

/** `source` decides as it stands and with each of `harmless` at its @, and declines at the line of each of `doubts`. */
function spoils(statement, path, source, doubts, harmless = []) {
  const filled = (line) => ({ [path]: source.replace("@", () => line) });
  describe(`${path}: ${source.replaceAll("\n", " ")}`, () => {
    it.each(["", ...harmless])("decides with %j", async (line) => {
      expect(await summaryFor(statement, filled(line))).toMatch(/^SATISFIED/);
    });
    it.each(doubts)("declines with %j", async (line) => {
      const finding = await findingFor(statement, filled(line));
      expect(finding).toMatchObject({ outcome: "DECLINED", cause: "UNREADABLE" });
      expect(finding.reason).not.toContain("cannot be parsed");
      expect(line).toContain(finding.lines[0].code);
    });
  });
}

spoils(
  VERSION,
  "a.js",
  "let h = { version: 3 };\n@\nconsole.log(h.version);",
  [
    "Object.assign(h, settings);",
    "send(Object.assign({}, h, settings));",
    "Object.defineProperties(h, all);",
    "Reflect.set(h, key, 4);",
    "_.merge(h, settings);",
    "adjust(h);",
    "h[key] = 4;",
    "delete h[key];",
    "const other = h;\nother['ver' + 'sion'] = 4;",
    "const all = { h };\nall.h[key] = 4;",
    "for (const each of [h]) each[key] = 4;",
    "function fill(a, o) { o[a] = 4; }\nfill(key, h);",
    "const get = () => h;\nget()[key] = 4;",
    "h = JSON.parse(text);",
    "send({ ...h, ...settings });",
    "send({ ...h, [key]: 4 });",
    "send(Object.assign({ version: 3 }, settings));",
  ],
  [
    "send(JSON.stringify(h));",
    "Object.freeze(h);",
    "Object.assign(h, { size: 1 });",
    "send(Object.assign({}, settings, h));",
    "h.size = 1; h['other'] = 2; send(h[key]);",
    "function size(o) { return o.size; }\nsize(h);",
    "other[key] = 4;",
    "h = { version: 3, size: 1 };",
  ],
);
spoils(
  VERSION,
  "a.ts",
  "class H { version = 3;\n@\nfirst() { return this.version; } }",
  [
    "constructor(o: O) { Object.assign(this, o); }",
    "set(k: string) { (this as any)[k] = 4; }",
    "put(k: string) { Reflect.set(this, k, 4); }",
    "all(k: string) { [this].forEach((h) => { h[k] = 4; }); }",
  ],
  ["start() { registry.watch(this); }"],
);
spoils(
  VERSION,
  "a.py",
  "h = {'version': 3}\n@\nprint(h['version'])",
  [
    "h.update(settings)",
    "h.update(**settings)",
    "h |= settings",
    "send(h | settings)",
    "h[key] = 4",
    "h.clear()",
    "h = json.load(f)",
    "send({**h, **settings})",
    "send(dict(h, **settings))",
    "def fill(a, into):\n    into[a] = 4\nfill(key, into=h)",
  ],
  ["h.update(size=1)", "h.pop('size')", "json.dump(h, f)", "for k, v in h.items(): print(k)"],
);
spoils(
  VERSION,
  "a.c",
  "struct h { int version; int size; };\nint f(int s) {\nstruct h one = { .version = 3 };\n@\nreturn one.version; }",
  [
    "memcpy(&one, in, 8);",
    "memset(&one, 0, 8);",
    "read(s, &one, 8);",
    "adjust(&one);",
    "struct h *p = &one;\nmemmove(p, in, 8);",
    "((char *)&one)[0] = 4;",
    "one = *other;",
    "struct h two = { .size = 1 };",
    "struct h two = {0};",
    "struct h all[] = { { .version = 3 }, { .size = 1 } };",
    "static struct h two;",
    "struct h *two = (struct h *)in;",
  ],
  [
    "memcpy(out, &one, sizeof one);",
    "send(s, &one, 8, 0);",
    "struct h two = {0};\ntwo.version = 3;",
    "struct h two;\nmemset(&two, 0, 8);\ntwo.version = 3;",
  ],
);
spoils(
  VERSION,
  "a.c",
  "int version = 3;\n@\nint f(void) { return version; }",
  [
    "#define CAT(a, b) a ## b\nvoid g(void) { CAT(ver, sion)++; }",
    "#define BUMP(a) a##sion++\nvoid g(void) { BUMP(ver); }",
  ],
  ["#define CAT(a, b) a ## b\nvoid g(void) { CAT(ot, her)++; }"],
);
spoils(VERSION, "a.cpp", "struct H { int version = 3; };\n@\nint f(H h) { return h.version; }", [
  "H make() { return {4}; }",
  "int g(H h); int k() { return g({4}); }",
  "void g(H &h) { h = {4}; }",
  "void g(H *h) { std::memcpy(h, in, 4); }",
]);
spoils(
  VERSION,
  "a.go",
  "package a\ntype H struct { Version, Size int }\nfunc f() int {\nh := H{Version: 3}\n@\nreturn h.Version }",
  [
    "json.Unmarshal(data, &h)",
    "binary.Read(r, order, &h)",
    "reflect.ValueOf(&h).Elem().Field(0).SetInt(4)",
    "send(H{Size: 1})",
    "send(&H{})",
    "send(new(H))",
    "var other H",
    "send([]H{{Version: 3}, {Size: 1}})",
    "type All []H\nsend(All{{4, 1}})",
  ],
  ["json.Marshal(&h)", "var other H\nother.Version = 3", "var other *H"],
);
spoils(
  VERSION,
  "a.rs",
  "struct H { version: u8 }\nfn f() -> u8 {\nlet mut h = H { version: 3 };\n@\nh.version }",
  ["fill(&mut h);", "h = decode(data);", "std::mem::swap(&mut h, &mut other);"],
  ["show(&h);"],
);
spoils(
  VERSION,
  "A.java",
  "class A { int version = 3;\n@\nint f() { return version; } }",
  ["static A of(String s) { return mapper.readValue(s, A.class); }", "void g(Map m) { BeanUtils.populate(this, m); }"],
  ["void g() { bus.register(this); }"],
);
spoils(
  COUNT,
  "a.py",
  "def header():\n    count = [0, 0, 0, 0]\n    return 1, count\n@",
  [
    "header()[1].append(0)",
    "a, b = header()\nb.pop()",
    "a, b = header()\nb += [0]",
    "a, b = header()\ngrow(b)",
    "a, b = header()\ndel b[0]",
    "def g():\n    return header()\ng()[1].clear()",
  ],
  ["a, b = header()\nprint(len(b), b[0])", "send(header())"],
);
spoils(
  COUNT,
  "a.js",
  "function entries() { const count = [0, 0, 0, 0]; return count; }\n@",
  [
    "entries().push(0);",
    "const all = entries();\nall.length = 0;",
    "function grow(a) { a.push(0); }\ngrow(entries());",
  ],
  ["const all = [...entries()];\nall.push(0);"],
);

describe("another file", () => {
  const python = {
    "wire.py": "version = 3\nclass H:\n    def __init__(self):\n        self.version = 3\nsend(version)",
  };
  const c = { "a.c": "#define CURRENT 3\nint version = CURRENT;\nint f(void) { return version; }" };
  const go = { "a.go": "package a\nvar Version = 3\nfunc f() int { return Version }" };

  it.each([
    [python, { "b.py": "import wire\nsetattr(wire, key, 4)" }, "reflection"],
    [python, { "b.py": "from wire import H\nH().__dict__.update(a)" }, "reflection"],
    [python, { "b.py": "import wire, c\nc.fill(wire)", "c.py": "def fill(o):\n    setattr(o, key, 4)" }, "`setattr`"],
    [
      { "a.js": "export const h = { version: 3 };\nsend(h.version);" },
      { "b.js": 'import { h } from "./a.js";\nObject.assign(h, a);' },
      "`assign`",
    ],
    [c, { Makefile: "CFLAGS = -O2 -DCURRENT=4" }, "compiler flag"],
    [c, { "CMakeLists.txt": "target_compile_definitions(a PRIVATE\n  CURRENT=4)" }, "compiler flag"],
    [c, { "rules.mk": "cc -D CURRENT=4 a.c" }, "compiler flag"],
    [go, { ".goreleaser.yml": "ldflags: -X example.org/a.Version=4" }, "compiler flag"],
    [
      { "a.rs": "fn f() -> H { H { version: 3 } }" },
      { "b.rs": "#[derive(Deserialize)]\nstruct H { version: u8 }" },
      "deserialiser",
    ],
    [
      { "a.rs": "fn f() -> H { H { version: 3 } }" },
      { "b.rs": "#[derive(Default)]\nstruct H { version: u8 }" },
      "left out",
    ],
  ])("spoils %j with %j", async (files, more, reason) => {
    const finding = await findingFor(VERSION, { ...files, ...more });
    expect(finding.reason).toContain(reason);
    expect(Object.keys(more)).toContain(finding.lines[0].file);
  });

  it.each([
    [python, { "b.py": "setattr(other, key, 4)" }],
    [c, { Makefile: "CURRENT = 4\nCFLAGS = -DCURRENT_YEAR=4 -DOTHER=$(CURRENT)" }],
    [go, { Makefile: "FLAGS = -X main.BuildVersion=4" }],
  ])("leaves %j alone with %j", async (files, more) => {
    expect(await summaryFor(VERSION, { ...files, ...more })).toBe("SATISFIED 3");
  });
});
