import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { readAnnotations } from "@/server/projects/annotations/read-annotations";
import { checkoutSource } from "@/server/projects/annotations/sources";
import { configSchema } from "@/server/projects/config/config";
import { citationsOf, loadProject } from "@/server/projects/load-project";
import { newProject } from "@/server/projects/project";
import { SETTLING_MS } from "@/server/workspace/known-hashes";
import { onus } from "../support/cli";
import { read, repository, write } from "../support/repository";

const SPEC = `# Valve

## 1 Frame sizes

Sizes are counted in bytes.

Rule 1-1: A server shall refuse a [frame](#frames) of more than 125 bytes.

Rule 1-2: A client shall log each refusal.

## 2 Logs

Rule 2-1: A server shall log each refusal.

Rule 2-2: A proxy shall log each refusal.
`;
const LIMIT = "A server shall refuse a [frame](#frames) of more than 125 bytes.";
const cite = (target, quote, type = "implementation") => `//= ${target}\n//= type=${type}\n//# ${quote}\n`;
const valve = (files, config = {}) =>
  repository({
    "docs/valve.md": SPEC,
    "onus.json": JSON.stringify({
      standards: [{ id: "VALVE", revision: "1", path: "docs/valve.md", cited_as: "https://example.com/v1" }],
      ...config,
    }),
    ...files,
  });

describe("a quotation", () => {
  const CASES = [
    ["docs/valve.md#section-1", LIMIT, "Rule 1-1"],
    ["../valve.md#1-frame-sizes", "refuse a frame of more than", "Rule 1-1"],
    [
      "https://example.com/v1.html#frame-sizes",
      `${LIMIT} Rule 1-2: A client shall log each refusal.`,
      "Rule 1-1,Rule 1-2",
    ],
    ["docs/valve.md#1", `${LIMIT} Rule 1-2: A client`, "Rule 1-1"],
    ["docs/valve.md#1", LIMIT.replace("refuse", "refuses"), "Rule 1-1"],
    ["docs/valve.md#rule-2-2", "shall log each refusal", "Rule 2-2"],
    ["docs/valve.md#1", "Sizes are counted in bytes.", ""],
    ["old/valve.md#1", LIMIT, "unbound"],
    ["docs/valve.md#1", LIMIT.replace("125", "126"), "quotes words that VALVE 1 does not have."],
    ["docs/valve.md#1", "refuse a frame of more than 12", "quotes words that VALVE 1 does not have."],
    ["docs/valve.md#1", LIMIT.replace("shall", "shall not"), "quotes words that VALVE 1 does not have."],
    ["docs/valve.md#logs", LIMIT, "cites section 2, and its words are in section 1."],
    ["docs/valve.md#section-9", LIMIT, "cites section-9, which VALVE 1 does not have."],
    ["docs/valve.md#2", "shall log each refusal", "quotes words that both Rule 2-1 and Rule 2-2 have; quote more."],
  ];

  it("cites the provisions whose words it has, or says why it cites none", async () => {
    const files = CASES.map(([target, quote], index) => [`${index}.c`, cite(target, quote, "exception")]);
    const root = valve({ ...Object.fromEntries(files), "README.md": cite("docs/valve.md#1", "An example.") });
    const { cited, problems } = await citationsOf(await loadProject(newProject(root), "test"));
    const found = files.map(
      ([file]) =>
        cited
          .find(({ annotation }) => annotation.file === file)
          ?.provisions.map(({ label }) => label)
          .join() ??
        problems.find((each) => each.file === file)?.message.replace(`The exception at ${file}:1 `, "") ??
        "unbound",
    );
    expect(found).toEqual(CASES.map(([, , expected]) => expected));
    expect(problems).toHaveLength(6);
  });
});

describe("a quotation of a list's item", () => {
  it("cites that item, and not the provision that leads into the list", async () => {
    const item = "The sender MUST mask the frame.";
    const list = `# Steps\n\n## 1 Sending\n\nA sender MUST take the following steps.\n\n1. It opens the connection, and waits for the answer.\n2. ${item}\n3. It writes the frame.\n`;
    const standards = [{ id: "STEPS", revision: "1", path: "steps.md" }];
    const root = valve({ "steps.md": list, "a.c": cite("steps.md#1", item) }, { standards });
    const project = await loadProject(newProject(root), "test");
    const [{ document }] = project.standards;
    expect(document.provisions.filter(({ text }) => text.includes(item))).toHaveLength(2);
    const [{ provisions }] = (await citationsOf(project)).cited;
    expect(provisions.map(({ instanceId }) => project.standards[0].provision(instanceId).text)).toEqual([item]);
  });
});

describe("a second reading", () => {
  it("opens only the files that changed, and trusts none that was written a moment ago", async () => {
    const root = valve({ "a.c": cite("x#1", "One."), "b.c": cite("x#1", "Two."), "c.c": "" });
    const reading = async () => {
      const { opened, annotations } = await readAnnotations(
        root,
        configSchema.parse({}),
        checkoutSource(newProject(root)),
      );
      return [opened, ...annotations.map(({ quote }) => quote)];
    };
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now());
    try {
      await reading();
      expect(await reading()).toEqual([3, "One.", "Two."]);
      clock.mockReturnValue(Date.now() + 100 * SETTLING_MS);
      await reading();
      expect(await reading()).toEqual([0, "One.", "Two."]);
      write(root, { "a.c": cite("x#1", "Six."), "b.c": null });
      expect(await reading()).toEqual([1, "Six."]);
    } finally {
      clock.mockRestore();
    }
  });
});

describe("the suite of a test annotation", () => {
  const suite = (command, annotations) => ({ command, report: "r.xml", annotations });
  const files = { "tests/a.test.js": `${cite("docs/valve.md#1", LIMIT, "test")}test("a", () => {});\n` };

  it.each([
    [{ py: suite("pytest", true), js: suite("npm test", true) }, "js"],
    [{ all: suite("npm test", true), own: suite("make", ["tests"]) }, "own"],
    [{ one: suite("make a", true), other: suite("make b", true) }, "could be for the suite one or other"],
    [{ elsewhere: suite("npm test", "e2e/**"), off: suite("npm test", false) }, "^$"],
  ])("is told by its files or its runner", async (suites, expected) => {
    const { bindings } = await loadProject(newProject(valve(files, { suites })), "test");
    const found = [
      ...bindings.all.map(({ entry }) => entry.suite),
      ...bindings.omissions.map(({ message }) => message),
    ];
    expect(found.join()).toMatch(new RegExp(expected));
    expect(found.length).toBeLessThan(2);
  });
});

describe("onus matrix", () => {
  it("lists citations and subjects, and warns of a quotation that the standard lacks", async () => {
    const root = valve({
      "a.c": `${cite("docs/valve.md#1", LIMIT)}\n${cite("docs/valve.md#1", "Nothing of the kind.")}`,
      "b.c": cite("docs/valve.md#1", LIMIT, "exception"),
    });
    const { stdout, stderr } = await onus(["matrix", "--project", root, "--subject", "Server", "--json"]);
    expect(JSON.parse(stdout)).toMatchObject([
      {
        ...{ standard: "VALVE", label: "Rule 1-1", status: "UNDECLARED", strength: null },
        citations: [
          { file: "a.c", line: 1, type: "implementation" },
          { file: "b.c", line: 1, type: "exception" },
        ],
      },
      { label: "Rule 2-1", citations: [] },
    ]);
    expect(stderr).toContain("a.c:5 quotes words that VALVE 1 does not have");
    expect((await onus(["matrix", "--project", root])).stdout).toMatch(
      /^Rule 1-1 +SHALL +UNDECLARED +implementation a.c:1; exception b.c:1$/m,
    );
    expect(await onus(["matrix", "--project", root, "--subject", "pump"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("The subjects are server, client, proxy."),
    });
  });
});

describe("onus init, with Duvet's configuration", () => {
  const CONFIG = `[[source]]\npattern = "src/**/*.py"\ncomment-style = { meta = "#!", content = "#>" }\n
[[specification]]\nsource = "docs/valve.md"\n[[specification]]\nsource = "https://www.rfc-editor.org/rfc/rfc2324"\n`;

  it("binds its specifications and reads its sources", async () => {
    const root = repository({
      "docs/valve.md": SPEC,
      ".duvet/config.toml": `\uFEFF${CONFIG.replaceAll("\n", "\r\n")}`,
      ".duvet/exceptions/1.toml": `target = "docs/valve.md#2"\n[[exception]]\nquote = "A proxy shall log each refusal."\nreason = "None."`,
      "src/a.py": `#! docs/valve.md#1\n#> ${LIMIT}\n`,
      "other/a.c": cite("docs/valve.md#1", LIMIT),
    });
    const { stderr } = await onus(["init", "--project", root]);
    expect(stderr).toContain("no copy of it at .duvet/specifications/www.rfc-editor.org/rfc/rfc2324.txt");
    expect(read(root, "onus.json")).toContain('"path": "docs/valve.md"');
    const rows = JSON.parse((await onus(["matrix", "--project", root, "--json"])).stdout);
    expect(rows.flatMap(({ status, citations }) => citations.map(({ file }) => `${status} ${file}`))).toEqual([
      "UNDECLARED src/a.py",
      "DEVIATED .duvet/exceptions/1.toml",
    ]);
  });

  it("writes nothing where that cannot be read", async () => {
    const root = repository({ ".duvet/config.toml": "[[source]]\npattern =" });
    expect((await onus(["init", "--project", root])).stderr).toContain(".duvet/config.toml cannot be read");
    expect(existsSync(join(root, "onus.json"))).toBe(false);
  });
});
