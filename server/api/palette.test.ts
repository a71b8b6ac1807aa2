import { describe, expect, it } from "vitest";
import { paletteGroups } from "@/components/shell/palette-groups";
import { listMissionNames } from "@/server/boards/mission-names";
import { submitRun } from "@/server/runs/submit";
import { frameProject, HEADER_REQUEST, submission } from "@/tests/support/project";
import { findAnything } from "./palette";

const path = frameProject(
  {},
  { "kitty-specs/001-relay/meta.json": '{ "friendly_name": "Night watch" }', "kitty-specs/002-torn/meta.json": "{" },
);
const runId = await submitRun({ ...submission(path), request: HEADER_REQUEST, change: { kind: "none" } });

describe("the palette's search", () => {
  it("offers projects, standards and runs before anything is typed", async () => {
    expect(await findAnything(" ")).toMatchObject({
      projects: [{ path }],
      standards: [{ id: "FRAME", revision: "1", title: "Frame Format" }],
      runs: [{ id: runId, verdict: null }],
      provisions: [],
    });
  });

  it("finds a run by all of the words, in any order and case, or by the start of its id", async () => {
    expect((await findAnything("COMPLY header.js")).runs).toMatchObject([{ id: runId }]);
    expect((await findAnything(runId.slice(0, 8))).runs).toMatchObject([{ id: runId }]);
    expect((await findAnything("comply zeppelin")).runs).toEqual([]);
  });

  it("finds a mission by its title or its slug, even one that cannot be read", async () => {
    const missions = await listMissionNames();
    const found = (text) => paletteGroups(text, { missions }).flatMap(({ items }) => items);
    expect(found("WATCH night")).toMatchObject([
      { label: "Night watch", href: expect.stringMatching(/mission=001-relay$/) },
    ]);
    expect(found("002")).toMatchObject([{ label: "002-torn" }]);
    expect(found("zeppelin")).toEqual([]);
  });

  it("finds a provision by its label, and keeps the list short", async () => {
    const { provisions, projects, standards } = await findAnything("Rule 7-2");
    expect(provisions).toMatchObject([{ label: "Rule 7-2", standard: { id: "FRAME" } }]);
    expect((await findAnything("flushed")).provisions).toHaveLength(6);
    expect([...projects, ...standards]).toEqual([]);
  });
});
