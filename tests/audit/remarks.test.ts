import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, it } from "vitest";
import { hashOf } from "@/server/audit/chain";
import { changesOf } from "@/server/audit/changes";
import { openExport } from "@/server/audit/open-export";
import { readSteps } from "@/server/audit/outline";
import { exportRun } from "@/server/audit/proof/export";
import { publicKeyPem } from "@/server/audit/proof/signing-key";
import { queryTrail } from "@/server/audit/query-trail";
import { addNote, readRemarks, takeStance } from "@/server/audit/remarks";
import { storyOf } from "@/server/audit/story";
import { checkTrail, readTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { compare } from "@/server/projects/matrix/compare/compare";
import { applyRun } from "@/server/runs/apply";
import { runDetail, runOutline } from "@/server/runs/read-runs";
import { useModel } from "../support/model";
import { call, writes } from "../support/model-server";
import { frameProject, GOOD_HEADER, header, HEADER_REQUEST, run, runPatch, sumCheck } from "../support/project";
import { dropEventGuard } from "../support/sql";

const actor = "tester";
const idOf = ({ constraints }, label) => constraints.find((each) => each.label === label).instanceId;
const trail = async (query) => (await queryTrail({ limit: 500, ...query })).moments;

/** A model's run with a repair, in which a check that passes comes to disagree with the source on Rule 2.1-2. */
async function repairedRun(lanes = "[0, 0, 0]") {
  const advice = { constraint: "C1", view: "LOOKS_UNMET", reason: "It seems off.", quote: "version = 5" };
  await useModel(
    {
      prePass: [call("standard_search", { query: "version" }), 'Rule 2.1-1: "The version field shall be 5."'],
      coding: [writes("header.js", header("6", lanes)), "Done.", writes("header.js", header("5", lanes)), "Fixed."],
      postCheck: [JSON.stringify({ findings: [advice] })],
    },
    "openai-compatible",
    { ONUS_SANDBOX: "off" },
  );
  const root = frameProject(
    {
      normative_checks: [sumCheck({ id: "lanes", provisions: ["Rule 2.1-2"], command: "node test/lanes.js" })],
      normative_applicability: [{ provision: "Rule 2.1-1", applicability: "APPLICABLE" }],
    },
    { "test/lanes.js": 'import { header } from "../header.js";\nprocess.exit(header().length > 1 ? 0 : 1);\n' },
  );
  return run(root, "Make header.js comply with Rule 2.1-1.", { kind: "core" });
}

it("records all that the method lists, and tells one constraint's part in order", async () => {
  const result = await repairedRun("[0]");
  const { runId } = result;
  const events = (await readTrail(runId)).entries.map(({ event }) => event);
  const of = (kind) => events.filter((event) => event.kind === kind);
  expect(of("prepass.finished")).toMatchObject([{ prePass: { outcome: "ANSWERED" } }]);
  expect(of("packet.built")).toMatchObject([{ set: { setId: result.setId, coverage: { complete: true } } }]);
  expect(of("applicability.decided").map(({ decision }) => decision.provision.label)).toEqual([
    "Rule 2.1-1",
    "Rule 2.1-2",
  ]);
  expect(of("binding.loaded").map(({ binding }) => binding.kind)).toEqual(["declaration", "check"]);
  expect(of("check.ran")).toMatchObject([1, 2].map((epoch) => ({ epoch, result: { outcome: "PASSED" } })));
  expect(of("constraint.judged")).toHaveLength(2 * result.constraints.length);
  expect(of("constraint.judged").filter(({ finding }) => finding.constraintId === "C1")).toMatchObject([
    { epoch: 1, finding: { candidate: "VIOLATED", status: "VIOLATED" } },
    { epoch: 2, finding: { candidate: "SATISFIED", status: "SATISFIED" } },
  ]);
  expect(of("conflict.found").at(-1)).toMatchObject({ finding: { provision: { label: "Rule 2.1-2" } } });
  expect(of("repair.ordered")).toMatchObject([{ repair: { cause: "VIOLATION" } }]);
  expect(of("verdict.reached")).toMatchObject([{ verdict: result.verdict }]);

  const story = async (label) => (await storyOf(runId, idOf(result, label))).map(({ sentence }) => sentence).join("\n");
  expect(await story("Rule 2.1-1")).toMatch(
    /retrieved Rule 2.1-1.*was cited.*applies.*as C1.*gives 6.*is violated.*one repair.*Epoch 2.*gives 5.*is satisfied.*looks unmet: It seems off/s,
  );
  expect(await story("Rule 2.1-2")).toMatch(/was added: like Rule 2.1-1.*check lanes.*disagree/s);

  const kinds = async (query) => (await trail({ runId, ...query })).map(({ event }) => event.kind);
  expect(await kinds({ stage: "REPAIR", kind: "tool.used" })).toEqual(["tool.used"]);
  expect(await kinds({ epoch: 2, kind: "check.ran" })).toEqual(["check.ran"]);
  expect((await trail({ runId, from: 10, limit: 2 })).map(({ seq }) => seq)).toEqual([11, 12]);
  expect(await readSteps(runId)).toEqual(result.record.steps);
});

describe("a trail that was altered", () => {
  async function alter(runId, kind, edit, rehash) {
    const db = await database();
    await dropEventGuard();
    const link = await db.event.findFirstOrThrow({ where: { chainId: runId, kind } });
    const altered = { ...link, data: edit(link.data) };
    if (rehash) altered.hash = hashOf(altered);
    await db.event.update({ where: { chainId_seq: { chainId: runId, seq: link.seq } }, data: altered });
    return link.seq;
  }

  it("in a step is never called intact, and cannot be applied or signed off", async () => {
    const { runId, verdict } = await repairedRun();
    expect(await runOutline(runId)).toMatchObject({ verdict, chain: { intact: null }, stepCount: 3 });
    expect(await checkTrail(runId)).toMatchObject({ intact: true, sealed: true });
    const faultAt = await alter(runId, "tool.used", (data) => data.replace("version", "other"), false);
    expect((await runOutline(runId)).chain.intact).toBeNull();
    expect(await checkTrail(runId)).toMatchObject({ intact: false, faultAt });
    expect(await runOutline(runId, faultAt)).toMatchObject({ verdict: null, record: { set: null } });
    expect(await trail({ runId })).toHaveLength(faultAt - 1);
    await expect(applyRun(runId, actor)).rejects.toThrow("intact trail");
    await expect(takeStance({ runId, actor, text: "", objects: false })).rejects.toThrow("is broken");
  });

  it.each([false, true])("in its verdict shows none (with its hash recomputed: %s)", async (rehash) => {
    const { runId, verdict } = await repairedRun("[0]");
    await alter(runId, "verdict.reached", (data) => data.replace(verdict, "VERIFIED + COMPLIANT"), rehash);
    for (const read of [runOutline, runDetail])
      expect(await read(runId)).toMatchObject({ verdict: null, record: { verdict: null }, chain: { intact: false } });
    const shown = [...(await trail({ runId })), ...(await trail({ search: "verdict.reached" }))];
    expect(shown.filter(({ chainId, event }) => chainId === runId && event.kind === "verdict.reached")).toEqual([]);
  });
});

describe("finished runs", () => {
  let good, bad;
  beforeAll(async () => {
    const root = frameProject();
    good = await runPatch(root, HEADER_REQUEST, { "header.js": GOOD_HEADER, "a.txt": "a\n" });
    bad = await runPatch(root, HEADER_REQUEST, { "header.js": header("6", "[0, 0, 0]"), "a.txt": "a\n" });
  });

  it("take notes, sign-offs and objections, which leave the verdict alone and travel with an export", async () => {
    const { runId } = bad;
    const before = await runDetail(runId);
    await addNote({ runId, actor, text: "Why?", provision: idOf(bad, "Rule 2.1-1") });
    await addNote({ runId, actor, text: "Here", seq: 2 });
    await takeStance({ runId, actor, text: "", objects: false });
    await takeStance({ runId, actor, text: "Too soon", objects: true });
    const sentences = [
      'A reviewer noted on Rule 2.1-1: "Why?"',
      'A reviewer noted on event 2: "Here".',
      "A reviewer signed off the verdict NOT COMPLIANT.",
      'A reviewer objected to the verdict NOT COMPLIANT: "Too soon".',
    ];
    expect((await readRemarks(runId)).moments.map(({ sentence }) => sentence)).toEqual(sentences);
    expect(await runDetail(runId)).toEqual(before);
    expect((await trail({ topic: "review" })).map(({ run }) => run.id)).toEqual(Array(4).fill(runId));

    const file = await text(await exportRun(runId));
    const open = (content, key?) => openExport(Readable.from([Buffer.from(content)]), key);
    const opened = await open(file, publicKeyPem());
    expect(opened).toMatchObject({ valid: true, verdict: "NOT COMPLIANT", signer: { trusted: true } });
    expect(opened.moments).toHaveLength(before.chain.length);
    expect(opened.reviewers.map(({ sentence }) => sentence)).toEqual(sentences);
    expect(await open(file.replace('"stage":"', '"stage":"X'))).toMatchObject({ faultAt: expect.any(Number) });
    await expect(open(file, "no key")).rejects.toThrow("not an Ed25519 public key");
  });

  it("are searched with their notes", async () => {
    const { runId } = good;
    await addNote({ runId, actor, text: "Ask the pelican" });
    const found = async (search) =>
      (await queryTrail({ runId, search, limit: 10 })).remarks.map(({ event }) => event.text);
    expect([await found("PELICAN ask"), await found("heron")]).toEqual([["Ask the pelican"], []]);
  });

  it("take one sign-off from each person, even of two at once, until that person objects", async () => {
    const stance = (who, objects = false) => takeStance({ runId: good.runId, actor: who, text: "So", objects });
    const raced = await Promise.allSettled([stance("ann"), stance("ann"), stance("bob")]);
    expect(raced.flatMap(({ reason }) => reason?.message ?? [])).toEqual(["You have already signed off this run."]);
    await stance("ann", true);
    await stance("ann");
    await expect(stance("ann")).rejects.toThrow("already signed off");
  });

  it("refuse a remark on what is not there", async () => {
    const note = { runId: good.runId, actor, text: "x" };
    await expect(addNote({ ...note, runId: "none" })).rejects.toThrow("There is no run");
    await expect(addNote({ ...note, seq: 9999 })).rejects.toThrow("has no event 9999");
    await expect(addNote({ ...note, provision: "Rule 0" })).rejects.toThrow("does not concern");
    await expect(addNote({ ...note, text: "" })).rejects.toThrow("must not be empty");
    await expect(takeStance({ ...note, text: "", objects: true })).rejects.toThrow("needs its reason");
  });

  it("compare by provision and by file", async () => {
    const { rows, files } = await compare({ a: good.runId, b: bad.runId });
    expect(rows.filter(({ difference }) => difference !== "SAME")).toMatchObject([
      { a: { label: "Rule 2.1-1", standing: "SATISFIED" }, b: { standing: "VIOLATED" }, difference: "WORSE" },
    ]);
    expect(files).toMatchObject([
      { path: "a.txt", same: true },
      { path: "header.js", same: false },
    ]);
  });
});

it("words an edit's values", () => {
  const after = { id: "sum", provisions: ["Rule 1", "Rule 2"] };
  const edits = [{ path: ["normative_checks", 0], before: null, after }];
  expect(changesOf({ kind: "config.edited", project: { id: "p", name: "p" }, edits })).toEqual([
    { what: "normative_checks, entry 1", before: null, after: "id: sum\nprovisions: Rule 1, Rule 2" },
  ]);
});
