import { describe, expect, it } from "vitest";
import { annotationsInFile } from "./read-file";

const read = (file, text, how = {}) => annotationsInFile(file, Buffer.from(text), { pattern: "**", ...how });
const TARGET = "spec.md#section-2";

describe("annotations in comments", () => {
  it.each([
    ["//=", "//#"],
    [" *=", " *#"],
    ["/*=", " *#"],
    ["#=", "##"],
    ["##=", "##%"],
    ["# //=", "# //#"],
    ["--=", "--#"],
  ])("reads %s with %s", async (meta, content) => {
    const text = `x\n${meta} ${TARGET}\n${meta} type=TODO\n${meta} tracking-issue=12\n${content} One\n${content}\n${content} two.\ny`;
    for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`, Buffer.from(`\uFEFF${text}`, "utf16le")])
      expect(await read("a.x", saved)).toEqual([
        { file: "a.x", line: 2, type: "todo", target: TARGET, quote: "One two.", ticket: "12" },
      ]);
  });

  it("reads only a style that is given, with its type", async () => {
    const text = `//= ${TARGET}\n//# No.\n!! ${TARGET}\n!> Yes.\n`;
    const found = await read("a.x", text, { type: "exception", comment_style: { meta: "!!", content: "!>" } });
    expect(found).toMatchObject([{ type: "exception", quote: "Yes." }]);
  });

  it("parts annotations that touch, and joins a reason's lines", async () => {
    const text = `//= type=exception\n//= source=${TARGET}\n//= reason=a\n//= reason=b=c\n//# One.\n//= ${TARGET}\n//= type=implication\n//# Two.\n\n//# Not.\n//=====\nx *= y#z`;
    expect((await read("a.c", text)).map(({ type, reason, quote }) => [type, reason, quote])).toEqual([
      ["exception", "a b=c", "One."],
      ["implementation", undefined, "Two."],
    ]);
  });

  it.each(["type=excepton", "typ=exception", "type=test\n//= type=todo"])("gives no type to %j", async (field) => {
    expect(await read("a.c", `//= ${TARGET}\n//= ${field}\n//# One.`)).toMatchObject([
      { type: null, fault: expect.stringMatching(/^has /) },
    ]);
  });

  it("finds the test that an annotation stands on or in, and no other", async () => {
    const mark = (indent = "") => `${indent}#= ${TARGET}\n${indent}#= type=test\n${indent}## One.\n`;
    const text = `${mark()}def helper(): pass\n${mark()}\n${mark()}@mark\ndef test_a(): pass\nclass TestB:\n  def test_b(self):\n    x()\n${mark("    ")}    y()\n${mark("  ")}  def test_c(self): pass\n`;
    expect((await read("t.py", text)).map(({ test }) => test)).toEqual([
      undefined,
      "source:t.py > test_a",
      "source:t.py > test_a",
      "source:t.py > TestB > test_b",
      "source:t.py > TestB > test_c",
    ]);
  });
});

describe("Duvet's TOML files", () => {
  const text = `target = "${TARGET}"\n[[spec]]\nquote = "No."\n[[TODO]]\nquote = '''\nOne\ntwo.\n'''\ntracking-issue = "7"\n[[exception]]\ntarget = "b#c"\nquote = "Three."\nreason = "Why."\n`;

  it("hold exceptions and todos", async () => {
    expect(await read("a.toml", text)).toMatchObject([
      { line: 4, type: "todo", target: TARGET, quote: "One two.", ticket: "7" },
      { line: 10, type: "exception", target: "b#c", reason: "Why." },
    ]);
  });

  it("say when they cannot be read", async () => {
    expect(await read("a.toml", `${text}quote = `)).toMatchObject([{ type: null, target: TARGET }]);
    expect(await read("Cargo.toml", '[[bin]]\ntarget = "x"\n= broken')).toEqual([]);
  });
});
