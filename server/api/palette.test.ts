import { describe, expect, it } from "vitest";
import { submitRun } from "@/server/runs/submit";
import { frameProject, HEADER_REQUEST, submission } from "@/tests/support/project";
import { findAnything } from "./palette";

const path = frameProject();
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

  it("finds a provision by its label, and keeps the list short", async () => {
    const { provisions, projects, standards } = await findAnything("Rule 7-2");
    expect(provisions[0]).toMatchObject({ label: "Rule 7-2", standard: { id: "FRAME" } });
    expect(provisions).toHaveLength(6);
    expect([...projects, ...standards]).toEqual([]);
  });
});
