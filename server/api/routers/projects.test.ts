import { describe, expect, it } from "vitest";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { addStandard } from "@/server/standards/store/standards";
import { read, repository, write } from "@/tests/support/repository";
import { FRAME_STANDARD } from "@/tests/support/standard";
import { appRouter } from "./root";

const { projects } = appRouter.createCaller({ actor: "test", role: "admin" });
const standard = { id: "FRAME", revision: "1" };
await addStandard({ ...standard, fileName: "frame.md", bytes: Buffer.from(FRAME_STANDARD), actor: "test" });

async function project(config) {
  const { id, path } = await projects.add({ path: repository({ "onus.json": config }) });
  const settings = async () => (await projects.get({ id })).settings;
  const edit = async (change, version) =>
    projects.edit({ projectId: id, version: version ?? (await settings()).version, edit: change });
  return { id, path, settings, edit };
}

describe("editing a project", () => {
  it("writes onus.json in place, and the trail has before and after", async () => {
    const { path, settings, edit } = await project("\uFEFF// Ours\n{}\n");
    await edit({ action: "bind", standard, copyIntoProject: true });
    await edit({ action: "declare", entry: { provision: "Rule 5-1", applicability: "APPLICABLE" } });
    await edit({
      action: "declare",
      entry: { provision: "rule 5-1", applicability: "NOT_APPLICABLE", reason: "no peers" },
    });
    const { config, bindings } = await settings();
    expect(read(path, "onus.json")).toMatch(/^\uFEFF\/\/ Ours\n/);
    expect(read(path, config.standards[0].path)).toBe(FRAME_STANDARD);
    expect(bindings).toMatchObject([{ entry: { applicability: "NOT_APPLICABLE" } }]);
    expect((await readTrail(SITE_CHAIN)).entries.at(-1)).toMatchObject({
      actor: "test",
      event: {
        kind: "config.edited",
        edits: [{ before: { applicability: "APPLICABLE" }, after: { reason: "no peers" } }],
      },
    });
  });

  it("takes only one of two edits that were made against the same text", async () => {
    const { settings, edit } = await project("{}");
    const { version } = await settings();
    const results = await Promise.allSettled(
      ["a", "b"].map((name) => edit({ action: "commands", build: null, test: [name] }, version)),
    );
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  it("does not save what would make the file invalid", async () => {
    const check = { id: "a", provisions: ["Rule 5-1"], command: "true" };
    const source = JSON.stringify({ normative_checks: [check] });
    const { path, edit } = await project(source);
    await expect(edit({ action: "check", entry: check })).rejects.toThrow('two entries with the id "a"');
    expect(read(path, "onus.json")).toBe(source);
  });

  it.each([
    '{"normative_symbols":[{"provision":"a","symbol":"a"},{"provision":"b","symbol":"b"}]}',
    '{"normative_symbols":[\n  {"provision":"a","symbol":"a"}, // why\n  {"provision":"b","symbol":"b"},\n]}',
  ])("removes every entry of %j", async (source) => {
    const { settings, edit } = await project(source);
    await edit({ action: "remove", list: "normative_symbols", index: 1 });
    expect((await settings()).config.normative_symbols).toEqual([{ provision: "a", symbol: "a" }]);
    await edit({ action: "remove", list: "normative_symbols", index: 0 });
    expect((await settings()).config.normative_symbols).toEqual([]);
  });

  it("shows a file that has become invalid as a fault", async () => {
    const { id, path } = await project("{}");
    write(path, { "onus.json": "{" });
    expect(await projects.get({ id })).toMatchObject({
      settings: null,
      fault: expect.stringContaining("not valid JSON"),
    });
  });
});
