import { generateKeyPairSync, randomBytes } from "node:crypto";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { beforeAll, expect, it } from "vitest";
import { POST } from "@/app/api/audit/import/route";
import { createToken } from "@/server/accounts/tokens";
import { GENESIS, linkEvents, SITE_CHAIN } from "@/server/audit/chain";
import { attestRun } from "@/server/audit/proof/attest";
import { exportRun, signedText } from "@/server/audit/proof/export";
import { closingMessage, parsePublicKey, signMessage } from "@/server/audit/proof/signature";
import { publicKeyPem } from "@/server/audit/proof/signing-key";
import { readTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { ownProject } from "@/server/projects/projects";
import { acceptEdits } from "@/server/runs/accept-edits";
import { repeatRun } from "@/server/runs/act-on-run";
import { applyRun } from "@/server/runs/apply";
import { importRun } from "@/server/runs/import/import-run";
import { MAX_IMPORT_BYTES } from "@/server/runs/import/read-export";
import { listRuns, runSummary } from "@/server/runs/read-runs";
import { newUser } from "../support/accounts";
import { onus } from "../support/cli";
import { CHECKSUM_REQUEST, frameProject, GOOD_SUM, runPatch, sumCheck, verify, WRONG_SUM } from "../support/project";
import { newFolder, read, write } from "../support/repository";

const newRoot = () => frameProject({ normative_checks: [sumCheck()] }, { "sum.js": GOOD_SUM });
const newProject = () => ownProject(newRoot(), "test");
const send = (file, project, trustedKey?) =>
  importRun(Readable.from([Buffer.from(file)]), { project, actor: "importer", trustedKey });
const runsOf = async ({ id }) => (await listRuns({ projectId: id, limit: 9 })).runs;
const rowOf = async ({ id }) => (await matrixOf(id)).rows.find(({ label }) => label === "Rule 2.2-1");

/** The same trail under another id and another key, as anyone could make it. */
function resigned(file, { runId = randomBytes(6).toString("hex"), at = new Date().toISOString(), more = [] } = {}) {
  const [head, ...lines] = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [queued, ...rest] = lines.filter(({ type }) => type === "event").map(({ kind, data }) => ({ kind, ...data }));
  const events = [{ ...queued, runId }, ...rest.slice(0, 5), ...more, ...rest.slice(5)];
  const links = linkEvents({ id: runId, length: 0, head: GENESIS }, events, { at, actor: "onus" });
  const seal = signMessage(closingMessage(links.at(-1).hash), generateKeyPairSync("ed25519").privateKey);
  const linked = links.map((link) => ({ type: "event", ...link, data: JSON.parse(link.data) }));
  return text(signedText([{ ...head, runId }, ...linked, { type: "seal", ...seal }]));
}

let verified, gated, key;
beforeAll(async () => {
  const [root, out] = [newRoot(), newFolder()];
  const elsewhere = (...args) => onus(args, { ONUS_HOME: join(out, "home"), ONUS_DATABASE_URL: "", DATABASE_URL: "" });
  const exported = async (...args) => {
    const { runId } = JSON.parse((await elsewhere(...args, "--project", root, "--json")).stdout);
    await elsewhere("audit", "export", runId, "--out", join(out, runId));
    return { runId, path: join(out, runId), file: read(out, runId) };
  };
  verified = await exported("verify");
  write(root, { "sum.js": WRONG_SUM });
  gated = await exported("gate", "--base", "HEAD");
  key = parsePublicKey((await elsewhere("audit", "key")).stdout, "The key");
});

it("lists a verification, and counts it in the matrix only once its key is trusted", async () => {
  const [project, { runId, file }] = [await newProject(), verified];
  const { keyId, ...result } = await send(file, project);
  expect(result).toMatchObject({ runId, effect: "IMPORTED", trusted: false });
  expect(await runsOf(project)).toMatchObject([{ id: runId, outcome: { imported: { by: "importer", keyId } } }]);
  expect((await rowOf(project)).standing).toBe("NOT_JUDGED");
  expect((await matrixOf(project.id)).trend).toMatchObject([{ runId, current: false, tally: { satisfied: 1 } }]);
  expect((await send(file, project)).effect).toBe("ALREADY_HERE");

  expect((await send(file, project, key)).effect).toBe("TRUSTED");
  expect(await send(file, project)).toMatchObject({ effect: "ALREADY_HERE", trusted: true });
  expect((await rowOf(project)).standing).toBe("SATISFIED");
  expect((await matrixOf(project.id)).trend).toMatchObject([{ runId, current: true }]);
  const audited = (await readTrail(SITE_CHAIN)).entries.filter(({ event }) => event.runId === runId);
  expect(audited).toMatchObject([false, true].map((trusted) => ({ actor: "importer", event: { keyId, trusted } })));

  expect(await text(await exportRun(runId))).toBe(file);
  const accept = (id, actor) => acceptEdits({ id, actor, reason: "fine" });
  for (const act of [applyRun, accept, repeatRun, attestRun])
    await expect(act(runId, "test")).rejects.toThrow("imported");
  await expect(send(file, await newProject())).rejects.toThrow("in another project");
  await expect(send(await resigned(file, { runId }), project)).rejects.toThrow("another run here has the id");
});

it("puts a gate on the trend, from the command line, and leaves the matrix as it was", async () => {
  const project = await newProject();
  const { stdout, stderr } = await onus(["audit", "import", gated.path, "--project", project.folder]);
  expect(stdout, stderr).toContain(`Imported run ${gated.runId}`);
  await send(gated.file, project, key);
  const { gate } = (await runSummary(gated.runId)).outcome;
  expect(gate).toMatchObject({ result: "WORSE", totals: { satisfied: 0, violated: 1 } });
  expect((await matrixOf(project.id)).trend).toMatchObject([{ verdict: null, tally: { satisfied: 0, violated: 1 } }]);
  expect((await rowOf(project)).standing).toBe("NOT_JUDGED");
});

it("derives the outcome that the pipeline stores, and lets no stranger's run displace it", async () => {
  const project = await newProject();
  const { runId } = await verify(project.folder);
  const file = await resigned(await text(await exportRun(runId)));
  await newUser("job", "operator");
  const { token } = await createToken({ email: "job@example.com", name: "CI" }, "test");
  const request = { method: "POST", body: file, headers: { authorization: `Bearer ${token}` } };
  const post = (query) => POST(new Request(`http://localhost/?${new URLSearchParams(query)}`, request), { params: {} });
  expect((await post({})).status).toBe(400);
  expect((await post({ project: project.id, key })).status).toBe(403);
  const copy = await (await post({ project: project.id })).json();
  const { judged, ...own } = (await runSummary(runId)).outcome;
  expect((await runSummary(copy.runId)).outcome).toMatchObject({
    ...own,
    judged: { before: judged.before, final: judged.final, configDigest: judged.configDigest },
  });
  expect((await rowOf(project)).current.runId).toBe(runId);
});

it("stores nothing of a file that it refuses", async () => {
  const [project, { file }] = [await newProject(), verified];
  const change = await runPatch(newRoot(), CHECKSUM_REQUEST, { "sum.js": WRONG_SUM });
  const unrelated = await ownProject(frameProject({ standards: [] }), "test");
  const events = async () => (await database()).event.count({ where: { chainId: { not: SITE_CHAIN } } });
  const before = await events();
  for (const [given, reason, trusted] of [
    [file.replace("SATISFIED", "VIOLATED"), "not valid"],
    [file.slice(0, file.lastIndexOf('{"type":"end"')), "cut off"],
    [file, "not by the trusted key", parsePublicKey(publicKeyPem(), "The key")],
    [await resigned(file, { runId: SITE_CHAIN }), "does not begin"],
    [await resigned(file, { at: "2999-01-01T00:00:00.000Z" }), "future"],
    [await resigned(file, { more: [{ kind: "user.removed", email: "a@example.com" }] }), "no run writes"],
    [await text(await exportRun(change.runId)), "only a run of"],
    [Buffer.alloc(MAX_IMPORT_BYTES + 1), "limit of 64 MB"],
  ])
    await expect(send(given, project, trusted)).rejects.toThrow(reason);
  await expect(send(await resigned(file), unrelated)).rejects.toThrow("binds none");
  expect([await runsOf(project), await events()]).toEqual([[], before]);
});
