import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { database } from "@/server/platform/db/client";
import { acceptEdits } from "@/server/runs/accept-edits";
import { applyRun } from "@/server/runs/apply";
import { runFreshness } from "@/server/runs/freshness";
import { takeStart } from "@/server/runs/gate/start-tree";
import { isChallenged, isSuspected } from "@/server/runs/proposals/items";
import { queueOf } from "@/server/runs/proposals/read-proposal";
import { listingOf } from "@/server/runs/proposals/stored";
import { trimChange } from "@/server/runs/proposals/trim";
import { runDetail } from "@/server/runs/read-runs";
import { submitVerify } from "@/server/runs/submit";
import { claim, finish, patchOf, submission } from "../support/project";
import { LETS_126_IN, NODE_SUITE, pump, PUMP_STANDARD, settings, SOUND, testFile } from "../support/pump";
import { patchFor, read, write } from "../support/repository";

const TESTS = "test/pump.test.js";
const STANDARD = `${PUMP_STANDARD}\nRule 1-2: A receiver shall refuse an empty frame.\n\nRule 1-3: A receiver shall log.\n`;
const bind = (label, name) => ({ provisions: [label], suite: "tests", tests: [name], decisive: true });
const commented = (config) => `// Ours.\n${settings(config)}`;
const OLD = { old: "ok(LIMIT);" };
const NO_LOG = { provision: "Rule 1-3", applicability: "NOT_APPLICABLE", reason: "no log" };
const BOTH = {
  normative_checks: [bind("Rule 1-1", "limit"), bind("Rule 1-2", "empty")],
  normative_counterexamples: [LETS_126_IN],
  normative_applicability: [NO_LOG],
};

async function propose(files = {}) {
  const root = pump(
    {},
    { "pump.md": STANDARD, "onus.json": commented({ normative_checks: [] }), [TESTS]: testFile(OLD) },
  );
  const change = {
    "onus.json": commented(BOTH),
    [TESTS]: testFile({ ...OLD, limit: SOUND, empty: "ok(!accepts(0));" }),
    ...files,
  };
  const run = await finish(
    await submitVerify({ ...submission(root), section: "1", patch: patchOf(patchFor(root, change)) }),
  );
  return { root, run, ...(await queueOf(run.runId)) };
}
const accept = async ({ runId }, ...rejected) =>
  finish(await claim(await acceptEdits({ id: runId, rejected, reason: "Read.", actor: "test" })));
const standings = ({ constraints }) => constraints.map(({ status, strength }) => strength ?? status);

describe("a proposal", () => {
  it("lists a suspected violation first, which decides nothing until it is accepted", async () => {
    const { root, run, items, diff } = await propose();
    expect(items.map((item) => [item.id, isSuspected(item), isChallenged(item)])).toEqual([
      ["Rule 1-2", true, false],
      ["Rule 1-3", false, false],
      ["Rule 1-1", false, true],
    ]);
    expect([run.exitCode, run.proposal.suspectedViolations.map(({ label }) => label), diff]).toEqual([
      3,
      ["Rule 1-2"],
      "",
    ]);
    expect(run.report).toMatch(/Suspected violation.*Rule 1-2.*failed in empty/);
    expect(items[1].waivers).toEqual(["Not applicable: no log"]);
    expect(items[2]).toMatchObject({
      tests: [{ state: "new", source: { file: TESTS, text: expect.stringContaining(SOUND) } }],
      counterexamples: [{ outcome: "CAUGHT" }],
    });
    const accepted = await accept(run);
    expect([accepted.exitCode, standings(accepted)]).toEqual([1, ["CHALLENGED", "VIOLATED"]]);
    await applyRun(accepted.runId, "test");
    expect(read(root, "onus.json")).toBe(commented(BOTH));
  });

  it("is accepted in part, after unrelated edits, and is then current", async () => {
    const { root, run } = await propose();
    write(root, { "notes.md": "Mine.\n", "onus.json": commented({ normative_checks: [], compare_with_base: false }) });
    const accepted = await accept(run, "Rule 1-2");
    expect([accepted.proposal, standings(accepted)]).toEqual([null, ["CHALLENGED", "NOT_DEMONSTRATED"]]);
    expect((await runDetail(accepted.runId)).order.accepted).toMatchObject([{ rejected: ["Rule 1-2"] }]);
    await applyRun(accepted.runId, "test");
    expect(read(root, TESTS)).toBe(testFile({ ...OLD, limit: SOUND }));
    expect(read(root, "onus.json")).toMatch(/^\/\/ Ours[^]*"compare_with_base": ?false/);
    expect(read(root, "onus.json")).not.toContain("Rule 1-2");
    expect(await runFreshness(accepted.runId, "test")).toEqual({ state: "CURRENT" });
  });

  it("shows all else that changes, and applies nothing that falls without what was rejected", async () => {
    const limit = 'const { MOST } = await import("./data/most.js"); ok(accepts(MOST) && !accepts(MOST + 1));';
    const { root, run, items, diff } = await propose({
      [TESTS]: testFile({ old: "", limit }),
      "test/data/most.js": "export const MOST = 125;\n",
      "onus.json": commented({ ...BOTH, normative_checks: [bind("Rule 1-1", "limit")], test_commands: [] }),
    });
    expect(items.map(({ id, needs }) => [id, ...needs])).toEqual([
      ["Rule 1-3"],
      ["onus.json"],
      ["test/data/most.js"],
      [TESTS],
      ["Rule 1-1", TESTS],
    ]);
    expect(diff).toMatch(/"test_commands": ?\[\][^]*MOST = 125[^]*-test\("old"/);
    expect(diff).not.toContain("accepts(MOST)");
    await expect(accept(run, "Rule 1-3", "onus.json", "test/data/most.js", TESTS)).rejects.toThrow("Nothing is left");
    const accepted = await accept(run, "test/data/most.js");
    await expect(applyRun(accepted.runId, "test")).rejects.toThrow("Rule 1-1 was shown as CHALLENGED and is VIOLATED");
    expect(existsSync(join(root, "test/data"))).toBe(false);
  });

  it("of an agent that edited the checkout takes what is rejected out of it", async () => {
    const suites = { tests: { ...NODE_SUITE, annotations: true } };
    const root = pump({ suites, normative_checks: [] }, { "pump.md": STANDARD, [TESTS]: testFile(OLD) });
    const start = await takeStart(submission(root).project);
    const annotated = (name, words, body) =>
      `//= pump.md#section-1\n//= type=test\n//# A receiver shall refuse ${words}.\ntest("${name}", () => { ${body} });\n`;
    const sound = testFile(OLD) + annotated("limit", "a frame that is too long", SOUND);
    write(root, { [TESTS]: sound + annotated("empty", "an empty frame", "ok(!accepts(0));") });
    const run = await finish(await submitVerify({ ...submission(root), section: "1", start }));
    expect((await queueOf(run.runId)).items.map(({ id }) => id)).toEqual(["Rule 1-2", "Rule 1-1"]);
    const { id: projectId } = (await runDetail(run.runId)).project;
    expect(await (await database()).standing.count({ where: { projectId } })).toBe(0);
    const accepted = await accept(run, "Rule 1-2");
    expect([accepted.proposal, standings(accepted)[0]]).toEqual([null, "TESTED"]);
    await applyRun(accepted.runId, "test");
    expect(read(root, TESTS)).toBe(sound);
  });

  it("that was stored without items has one for each file", async () => {
    const run = await runDetail((await propose()).run.runId);
    run.record.epochs.at(-1).listed = null;
    const listing = await listingOf(run);
    expect(listing.listed.map(({ item }) => item.id)).toEqual(["onus.json", TESTS]);
    const { patch, files } = await trimChange(run, listing, new Set(["onus.json"]));
    expect([files.map(({ path }) => path), String(patch).match(/^diff .*/gm).length]).toEqual([[TESTS], 1]);
  });
});
