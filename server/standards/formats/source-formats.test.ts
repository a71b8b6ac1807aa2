import { describe, expect, it } from "vitest";
import { treeOf } from "../bundle/file-tree";
import { gather, sourceOf } from "../bundle/gather";
import { readStandard } from "../read-standard";

const bytesOf = (text: string) => new TextEncoder().encode(text);

async function packed(files: Record<string, string>, main?: string) {
  const tree = treeOf(Object.keys(files), async (path) => bytesOf(files[path]));
  const bundle = await gather(tree, main ? { files: [main], folders: [] } : { files: [], folders: [""] });
  return sourceOf(bundle, main ? undefined : "pump");
}

async function read(files: Record<string, string>, main?: string) {
  const { bytes, fileName } = await packed(files, main);
  const document = await readStandard(bytes, fileName);
  const normative = document.provisions.filter(({ modality }) => modality);
  return { ...document, normative, found: normative.map(({ section, text }) => `${section}: ${text}`) };
}

describe("AsciiDoc", () => {
  it("numbers sections, and follows includes by attribute, condition, tag and line", async () => {
    const { found, title, warnings } = await read(
      {
        "main.adoc":
          "= Pump\n:sectnums:\n:parts: parts\n\ninclude::{parts}/start.adoc[leveloffset=+1]\n\nifdef::draft[]\ninclude::draft.adoc[]\nendif::[]\n",
        "parts/start.adoc": "= Start\n\ninclude::rules.adoc[tag=on]\n\ninclude::rules.adoc[lines=5..5]\n",
        "parts/rules.adoc": "// tag::on[]\nA pump *MUST* hum.\n// end::on[]\nA pump MUST sing.\nA pump MUST stop.\n",
        "draft.adoc": "A pump MUST fly.",
      },
      "main.adoc",
    );
    expect([title, found]).toEqual(["Pump", ["1: A pump MUST hum.", "1: A pump MUST stop."]]);
    expect(warnings).toEqual([expect.stringMatching(/condition.*draft\.adoc/)]);
  });

  it("reports each include that is missing, hidden, outside the standard or an address", async () => {
    const targets = ["gone.adoc", "../outside.adoc", ".hidden.adoc", "https://example.invalid/a.adoc"];
    const main = `:allow-uri-read:\n\nA pump MUST hum.\n\n${targets.map((each) => `include::${each}[]\n`).join("\n")}`;
    const other = "A pump MUST leak.";
    const files = { "spec/main.adoc": main, "outside.adoc": other, "spec/.hidden.adoc": other };
    const { normative, warnings } = await read(files, "spec/main.adoc");
    expect(normative).toHaveLength(1);
    expect(warnings).toEqual(targets.map((each) => expect.stringContaining(`include ${each} in`)));
  });

  it("takes a warning for a requirement and a note for none, and tells of a block that swallows the rest", async () => {
    const text = "== A\n\nWARNING: A pump must vent.\n\nNOTE: One must wonder.\n\n----\ncode\n\nA pump must stop.\n";
    const { found, warnings } = await read({ "a.adoc": text }, "a.adoc");
    expect(found).toEqual(["a: A pump must vent."]);
    expect(warnings).toContainEqual(expect.stringMatching(/line 7: unterminated listing/));
  });

  it("keeps the ids that stand in a block's attributes", async () => {
    const text = [
      '[.specitem,oft-sid="req~hum~1",oft-needs="impl"]\n--\nA pump MUST hum.\n--',
      "[requirement]\n====\n[%metadata]\nidentifier:: /req/core/stop\npart:: A pump SHALL stop.\n====",
    ].join("\n\n");
    const { normative } = await read({ "a.adoc": text }, "a.adoc");
    expect(normative.map(({ label }) => label)).toEqual(["req~hum~1", expect.stringContaining("/req/core/stop")]);
  });

  it("refuses includes that never end", async () => {
    await expect(read({ "a.adoc": "include::b.adoc[]", "b.adoc": "include::a.adoc[]" })).rejects.toThrow(
      /includes itself/,
    );
  });
});

describe("reStructuredText", () => {
  it("follows a numbered toctree, and resolves references and substitutions", async () => {
    const { found, title } = await read({
      "index.rst": "====\nPump\n====\n\n.. toctree::\n   :numbered:\n   :glob:\n\n   Last first <stop>\n   more/*\n",
      "stop.rst": "Stop\n====\n\nA |pump| shall do as in :numref:`hum`.\n\n.. a comment shall not count\n",
      "more/a.rst":
        "Start\n=====\n\n.. _hum:\n\nHum\n---\n\n.. include:: /rule.inc\n\n.. |pump| replace:: *big* pump\n",
      "rule.inc": "It shall hum at 2\\ :sup:`8` Hz::\n\n   code shall not count\n\n.. note:: One must wonder.\n",
    });
    expect([title, found]).toEqual([
      "Pump",
      ["1: A big pump shall do as in Section 2.1.", expect.stringMatching(/^2\.1: It shall hum at 2\^8 Hz:/)],
    ]);
  });

  it.each([
    "+------+-------------+\n| Name | Rule        |\n+======+=============+\n| rate | It shall be |\n|      | even.       |\n+------+-------------+",
    "==== ========\nName Rule\n==== ========\nrate It shall\n     be even.\nA legend that spans.\n=============",
    ".. list-table::\n   :header-rows: 1\n\n   * - Name\n     - Rule\n   * - rate\n     - It shall\n       be even.",
    '.. csv-table::\n   :header: Name, Rule\n\n   rate, "It shall be even."',
  ])("reads a table: %j", async (table) => {
    expect((await read({ "a.rst": `Rates\n=====\n\n${table}\n` }, "a.rst")).found).toEqual([
      "rates: Name: rate; Rule: It shall be even.",
    ]);
  });

  it("refuses substitutions that expand without bound", async () => {
    await expect(read({ "a.rst": `.. |a| replace:: ${"|a| ".repeat(50)}\n\n|a|` })).rejects.toThrow(/expand/);
  });

  it("labels the requirements of sphinx-needs by their ids, and leaves its tests out", async () => {
    const need = (type: string, id: string, text: string) => `.. ${type}:: Hum\n   :id: ${id}\n\n   ${text}\n\n`;
    const text = need("comp_req", "comp_req__hum", "The pump hums.") + need("test", "T_1", "It must be heard.");
    const { normative } = await read({ "a.rst": text }, "a.rst");
    expect(normative).toMatchObject([{ label: "comp_req__hum", text: expect.stringContaining("The pump hums.") }]);
  });
});

describe("a folder", () => {
  const files = {
    "10-stop.md": "## 10 Stop\n\nA pump MUST close.\n",
    "2-start.md": "## 2 Start\n\nA pump MUST hum.\n",
    "3-bare.md": "A pump MUST idle.\n",
    "CONTRIBUTING.md": "You MUST sign off.",
    "pump.html": "<p>A pump MUST hum.</p>",
    "logo.png": "image",
  };

  it("is read in natural order, and names the documents that it passes over", async () => {
    const { normative, warnings } = await read(files);
    expect(normative.map(({ text }) => text.slice(12))).toEqual(["hum.", "idle.", "close."]);
    expect(new Set(normative.map(({ section }) => section)).size).toBe(3);
    expect(warnings).toEqual([expect.stringMatching(/CONTRIBUTING\.md.*pump\.html/)]);
  });

  it("is stored as the same bytes in whatever order its files come", async () => {
    expect(await packed(Object.fromEntries(Object.entries(files).reverse()))).toEqual(await packed(files));
  });

  it("keeps apart the sections of files that each count from 1", async () => {
    const chapter = (name: string) => `# ${name}\n\n## 1 ${name} start\n\n## 2 ${name} stop\n\nIt MUST close.\n`;
    const { sections } = await read({ "a.md": chapter("Pump"), "b.md": chapter("Valve") });
    expect(sections.at(-1)).toMatchObject({ number: "valve-stop", parent: "valve" });
  });

  it("reads an included file only where it is included", async () => {
    const { found } = await read({ "a.adoc": "A pump MUST hum.", "z.adoc": "== Start\n\ninclude::a.adoc[]" });
    expect(found).toEqual(["start: A pump MUST hum."]);
  });
});

describe("a file's content", () => {
  it.each([
    ["a.pdf", "<!DOCTYPE html><title>404 Not Found</title>", /a web page, titled "404 Not Found"/],
    ["a.docx", "version https://git-lfs.github.com/spec/v1\noid sha256:0", /Git LFS pointer/],
    ["a.txt", "%PDF-1.7\n", /it is a PDF/],
    ["a.docx", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", /old binary format/],
    ["a.md", "\x80\0\x81", /binary/],
  ])("is named where %s holds %j", async (name, content, message) => {
    await expect(readStandard(Buffer.from(content, "latin1"), name)).rejects.toThrow(message);
  });

  it.each(["a.txt", "a.md", "a.adoc", "a.rst"])("is read as Windows-1252 in %s, with a warning", async (name) => {
    const { provisions, warnings } = await readStandard(Buffer.from("A caf\xe9 MUST take \x80.", "latin1"), name);
    expect([provisions[0].text, warnings]).toEqual(["A café MUST take €.", [expect.stringContaining("1252")]]);
  });
});
