import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { onus } from "../support/cli";
import { frameProject, GOOD_HEADER, HEADER_REQUEST } from "../support/project";
import { newFolder, patchFor, read, write } from "../support/repository";
import { FRAME_STANDARD } from "../support/standard";

const file = (name, content) => join(write(newFolder(), { [name]: content }), name);
const json = async (args, env) => {
  const { exitCode, stdout, stderr } = await onus([...args, "--json"], env);
  return { exitCode, stderr, value: JSON.parse(stdout) };
};

describe("the command line", () => {
  it("adds a standard once, however its file was saved, and lists its provisions", async () => {
    const add = (content) => json(["standard", "add", file("frame.md", content), "--id", "ADDED", "--revision", "2"]);
    expect((await add(FRAME_STANDARD)).value).toMatchObject({
      created: true,
      counts: { SHOULD: 1, MAY: 1, informative: 1 },
    });
    expect((await add(`\uFEFF${FRAME_STANDARD.replaceAll("\n", "\r\n")}`)).value.created).toBe(false);
    const { value } = await json(["standard", "provisions", "ADDED", "--revision", "2"]);
    expect(value[1]).toMatchObject({
      label: "Rule 2.1-1",
      section: "2.1",
      kind: "Rule",
      modality: "SHALL",
      negated: false,
      page: null,
    });
  });

  it("tells a terminal of each check once, in order", async () => {
    const check = (id, command) => ({ id, provisions: ["Rule 2.1-1"], command });
    const root = frameProject({ normative_checks: [check("first", "sleep 0.4"), check("second", "sleep 0.5")] });
    const asTerminal = { NODE_OPTIONS: "--import=data:text/javascript,process.stderr.isTTY=true" };
    const { stderr } = await onus(["verify", "--project", root], asTerminal);
    expect(stderr.split("\n")).toEqual([
      expect.stringMatching(/^Run \w+ has started/),
      expect.stringContaining("first"),
      expect.stringContaining("second"),
      expect.stringContaining("2 controls"),
      expect.stringContaining("[1/2] The check first"),
      expect.stringContaining("[2/2] The check second"),
    ]);
  });

  it("classifies, runs, applies and verifies, with the exit code of each verdict", async () => {
    const root = frameProject();
    const project = ["--project", root];
    const patch = file("fix.patch", patchFor(root, { "header.js": GOOD_HEADER }));
    expect((await json(["classify", HEADER_REQUEST, ...project])).value.class).toBe("MIXED");
    expect(await onus(["run", HEADER_REQUEST, ...project, "--no-change"])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/^MIXED VERDICT: NOT COMPLIANT/),
    });
    expect(await json(["run", HEADER_REQUEST, ...project, "--patch", patch, "--apply"])).toMatchObject({
      exitCode: 0,
      value: { applied: true },
    });
    expect(read(root, "header.js")).toBe(GOOD_HEADER);
    expect((await json(["verify", ...project, "--section", "2.1"])).exitCode).toBe(0);
    expect((await json(["verify", ...project])).exitCode).toBe(3);
  });

  it("lets several processes start on one new data folder", async () => {
    const env = { ONUS_HOME: join(newFolder(), "new home") };
    const root = frameProject();
    const runs = await Promise.all(
      [1, 2, 3].map(() => json(["run", HEADER_REQUEST, "--project", root, "--no-change"], env)),
    );
    expect(runs.map(({ value }) => value.verdict)).toEqual(Array(3).fill("NOT COMPLIANT"));
  });

  it.each([
    [["run", "x", "--patch", "a", "--ref", "b"], "one of --patch"],
    [["run", "x", "--patch", "absent.patch"], "absent.patch does not exist"],
    [["standard", "add", "a.md", "--id", "A"], "--revision"],
    [["standard", "provisions", "NONE", "--revision", "1"], "NONE 1 has not been added"],
    [["verify", "--projct", "."], "Did you mean --project?"],
  ])("exits 2 on %j", async (args, message) => {
    expect(await json(args)).toEqual({
      exitCode: 2,
      stderr: expect.stringContaining(message),
      value: { error: expect.stringContaining(message) },
    });
  });
});
