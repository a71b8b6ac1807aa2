import { describe, expect, it } from "vitest";
import { newFolder, write } from "@/tests/support/repository";
import { bindingsFor, FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { appendItems, editSource, readConfigFile } from "./config-file";
import { parseConfig } from "./parse-config";

const CLEAN = `{
  "standards": [{ "id": "FRAME", "revision": "1", "path": "spec/frame.md" }],
  "test_commands": ["make test"],
  "normative_applicability": [{ "section": "7", "applicability": "NOT_APPLICABLE", "reason": "no ports" }]
}
`;

describe("onus.json", () => {
  it.each([
    ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
    ["comments and trailing commas", `// Ours\n${CLEAN.replace('"no ports" }]', '"no ports", /* yet */ },],')}`],
    ["whole numbers", CLEAN.replace('"1"', "1").replace('"7"', "7")],
    ["another letter case", CLEAN.replace("NOT_APPLICABLE", "Not applicable")],
    ["a Windows path", CLEAN.replace("spec/frame.md", ".\\\\spec\\\\frame.md")],
    ["one command without its list", CLEAN.replace('["make test"]', '"make test"')],
  ])("reads the same with %s", async (_, content) => {
    const { config } = await readConfigFile(write(newFolder(), { "onus.json": content }));
    expect(config).toEqual(parseConfig(CLEAN));
    expect(config.standards).toEqual([{ id: "FRAME", revision: "1", path: "spec/frame.md" }]);
  });

  it("gives each reader what the file holds now, and a value of its own", async () => {
    const root = write(newFolder(), { "onus.json": CLEAN });
    (await readConfigFile(root)).config.standards.pop();
    expect((await readConfigFile(root)).config).toEqual(parseConfig(CLEAN));
    write(root, { "onus.json": CLEAN.replace("make test", "make lint") });
    expect((await readConfigFile(root)).config.test_commands).toEqual(["make lint"]);
  });

  it.each([
    [
      CLEAN.replace("test_commands", "testCommands"),
      'line 3: unknown key "testCommands". Did you mean "test_commands"?',
    ],
    [CLEAN.replace("reason", "raeson"), 'line 4: unknown key "raeson". Did you mean "reason"?'],
    [CLEAN.replace('"7"', "4.10"), "line 4: normative_applicability[0].section must be in quotes"],
    [CLEAN.replace("no ports", " "), 'needs a "reason"'],
    [CLEAN.replace('"revision": "1", ', ""), "line 2: standards[0].revision is missing"],
    [CLEAN.replace('"],\n', '"]\n'), "line 4: not valid JSON (comma expected"],
    ['{ "normative_checks": [],\n"normative_checks": [] }', 'line 2: the key "normative_checks" occurs twice'],
    ['{ "standards": [{ "id": "A", "revision": "1",\n"id": "B" }] }', 'line 2: the key "id" occurs twice'],
    ['{ "standards": [{ "id": "A", "revision": 1 }, { "id": "A", "revision": 2 }] }', 'two entries with the id "A"'],
    ["[]", "expected object"],
    ["[".repeat(100_000), "nested too deeply"],
  ])("names the cause of fault %#", (source, message) => {
    expect(() => parseConfig(source)).toThrow(message);
  });

  it("keeps comments, tabs and line endings through an edit", () => {
    const source = '{\r\n\t// Run by CI\r\n\t"test_commands": ["a",   "b"],\r\n\t"normative_checks": []\r\n}\r\n';
    const edited = editSource(source, { path: ["normative_checks", -1], value: { id: "x" } });
    expect(edited).toBe(source.replace("[]", '[\r\n\t\t{\r\n\t\t\t"id": "x"\r\n\t\t}\r\n\t]'));
  });

  it("starts a file where there is none", () => {
    expect(
      parseConfig(editSource("", { path: ["standards", -1], value: { id: "A", revision: "1" } })).standards,
    ).toHaveLength(1);
  });
});

describe("a binding", async () => {
  const frame = await standardFrom(FRAME_STANDARD);
  const bind = (entry, standards = [frame]) =>
    bindingsFor(standards, { normative_checks: [{ id: "c", command: "true", provisions: ["Rule 5-1"], ...entry }] });

  it.each([
    [{ standard: "OTHER" }, "it is for OTHER, and the project binds FRAME 1"],
    [{ standard: "FRAME", revision: "2" }, "it is for FRAME revision 2"],
    [{ provisions: ["Rule 5-2"] }, '"Rule 5-2" names no provision'],
    [{ provisions: ["Rule 5-1@0123456789ab"] }, '"Rule 5-1" of FRAME 1 no longer has the words'],
    [{ provisions: ["Rule 9-1"] }, '"Rule 9-1" names 2 provisions; use "Rule 9-1@'],
    [{ provisions: ["Note 1-1"] }, "informative only"],
  ])("with %j binds nothing, and is reported", (entry, message) => {
    expect(bind(entry)).toMatchObject({
      all: [],
      problems: [{ kind: "check", index: 0, message: expect.stringContaining(message) }],
    });
  });

  it("keeps its other names working when one binds nothing", () => {
    expect(bind({ provisions: ["Rule 5-1", "Rule 5-2"] })).toMatchObject({
      all: [{ provisions: [{ label: "Rule 5-1" }] }],
      omissions: [{ message: expect.stringContaining('binds only some of its provisions: "Rule 5-2" names no') }],
    });
  });

  it("takes a label however it is typed", () => {
    expect(bind({ provisions: " rule\u00A05–1" }).all[0].provisions).toMatchObject([{ label: "Rule 5-1" }]);
    expect(bind({ provisions: frame.named("Rule 5-1")[0].instanceId.toUpperCase() }).problems).toEqual([]);
  });

  it("must say which standard it means when two have the label", async () => {
    const both = [frame, await standardFrom(FRAME_STANDARD, "TWIN")];
    expect(bind({}, both).problems[0].message).toContain("is in both FRAME 1 and TWIN 1");
    expect(bind({ standard: "TWIN" }, both).all[0].provisions[0].standard.id).toBe("TWIN");
  });
});

it("adds a first list without laying out the property before it afresh", () => {
  const source = '{\r\n\t"suites": { "a": { "command": "x", "report": "y" } } // ours\r\n}\r\n';
  expect(editSource(source, { path: ["normative_checks", -1], value: { id: "b" }, oneLine: true })).toBe(
    '{\r\n\t"suites": { "a": { "command": "x", "report": "y" } }, // ours\r\n\t"normative_checks": [\r\n\t\t{ "id": "b" }\r\n\t]\r\n}\r\n',
  );
});

it.each(["", "{}", '{\r\n\t"list": [1, /* ours */ ]\r\n}'])(
  "appends many items to %j as it would one at a time",
  (source) => {
    const items = [{ a: 1 }, { b: [2] }, { c: "3" }];
    const singly = items.reduce(
      (text, value) => editSource(text, { path: ["list", -1], value, oneLine: true }),
      source,
    );
    expect(appendItems(source, ["list"], items)).toBe(singly);
  },
);
