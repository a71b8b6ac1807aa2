import { beforeAll, describe, expect, it } from "vitest";
import { transact } from "@/server/platform/db/client";
import { SITE_CHAIN } from "./chain";
import { queryTrail } from "./query-trail";
import { appendEvents } from "./trail";

const project = { id: "p", name: "station" };
const rule = (label) => ({ standard: { id: "S", revision: "1" }, label, instanceId: `${label}@0` });
const judged = (epoch, label, status, candidate = status) => ({
  kind: "constraint.judged",
  epoch,
  finding: { constraintId: "C1", provision: rule(label), candidate, status, grounds: [], nextStep: null },
});
const RUN = [
  {
    kind: "run.queued",
    format: 1,
    runId: "r",
    project,
    order: { request: "x", coder: { kind: "none" }, verify: null },
  },
  { kind: "stage.started", stage: "EVIDENCE" },
  judged(1, "Rule 1-1", "VIOLATED"),
  { kind: "stage.started", stage: "EVIDENCE" },
  judged(2, "Rule 1-1", "SATISFIED"),
  judged(2, "Rule 1-2", "NOT_DEMONSTRATED", "VIOLATED"),
  { kind: "run.closed", state: "CANCELLED", error: null, badInput: false },
];
const SITE = [
  { kind: "project.added", project, path: "/station" },
  { kind: "config.edited", project, edits: [{ path: ["test_commands"], before: null, after: ["make check"] }] },
  { kind: "project.removed", project },
];

beforeAll(() =>
  transact(async (transaction) => {
    for (const id of ["r", "tampered"]) await appendEvents(transaction, id, "onus", RUN);
    await appendEvents(transaction, SITE_CHAIN, "tester", SITE);
    await transaction.chain.update({ where: { id: "tampered" }, data: { head: "f".repeat(64) } });
  }),
);

const query = (options) => queryTrail({ limit: 100, ...options });
const numbers = async (options) => (await query(options)).moments.map(({ seq }) => seq);

describe("a trail", () => {
  it("reads as sentences", async () => {
    expect((await query({ runId: "r" })).moments.slice(-3).map(({ sentence }) => sentence)).toEqual([
      "C1, Rule 1-1, is satisfied.",
      "C1, Rule 1-2, is not demonstrated. On the evidence alone it is violated.",
      "The run was cancelled, and its trail was sealed.",
    ]);
  });

  it("keeps a repeated stage apart, each with its epoch", async () => {
    const { moments } = await query({ runId: "r" });
    expect(moments.map(({ phase }) => phase && `${phase.openedBy}:${phase.epoch}`)).toEqual([
      null,
      "2:1",
      "2:1",
      "4:2",
      "4:2",
      "4:2",
      "4:2",
    ]);
  });

  it("filters by topic, provision and words", async () => {
    expect(await numbers({ runId: "r", topic: "judgement" })).toEqual([3, 5, 6]);
    expect(await numbers({ runId: "r", provision: "Rule 1-1@0" })).toEqual([3, 5]);
    expect(await numbers({ runId: "r", search: "VIOLATED 1-1" })).toEqual([3]);
    expect(await numbers({ search: "make check" })).toEqual([2]);
  });

  it("pages a run forwards and the installation backwards", async () => {
    expect(await query({ runId: "r", limit: 4 })).toMatchObject({ matched: 7, nextCursor: 4 });
    expect(await numbers({ runId: "r", cursor: 4 })).toEqual([5, 6, 7]);
    const first = await query({ topic: "settings", limit: 2 });
    expect(first.moments.map(({ seq }) => seq)).toEqual([3, 2]);
    expect(await query({ topic: "settings", limit: 2, cursor: first.nextCursor })).toMatchObject({
      moments: [{ seq: 1 }],
      nextCursor: null,
    });
  });

  it.each([1, 2, 3, 100])("gives the same filtered events across runs in pages of %i", async (limit) => {
    const whole = await query({ search: "run" });
    expect(whole.moments.length).toBeGreaterThan(3);
    expect(whole.matched).toBe(whole.moments.length);
    const paged = [];
    for (let cursor; cursor !== null;) {
      const page = await query({ search: "run", limit, cursor });
      paged.push(...page.moments);
      cursor = page.nextCursor;
    }
    expect(paged).toEqual(whole.moments);
  });

  it("sets each run's milestones among the settings, with the state of that run's chain", async () => {
    const { moments, matched } = await query({});
    const kindsOf = (id) =>
      moments.filter(({ run }) => run?.id === id).map(({ event, run }) => [event.kind, run.chain.intact]);
    expect(matched).toBe(7);
    expect(kindsOf("r")).toEqual([
      ["run.closed", true],
      ["run.queued", true],
    ]);
    expect(kindsOf("tampered")).toEqual([
      ["run.closed", false],
      ["run.queued", false],
    ]);
    expect(moments.map(({ at }) => at)).toEqual(
      moments
        .map(({ at }) => at)
        .sort()
        .reverse(),
    );
  });

  it("stops where the chain breaks", async () => {
    expect(await query({ runId: "tampered" })).toMatchObject({ matched: 6, chain: { intact: false, faultAt: 7 } });
  });

  it("refuses an unknown run", async () => {
    await expect(query({ runId: "none" })).rejects.toThrow("There is no run none.");
  });
});
