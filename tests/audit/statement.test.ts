import { generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { beforeAll, expect, it, vi } from "vitest";
import { encodeKey, signMessage } from "@/server/audit/proof/signature";
import { signingKey } from "@/server/audit/proof/signing-key";
import { addNote, takeStance } from "@/server/audit/remarks";
import { packStatement } from "@/server/audit/reports/statement/pack";
import { manifestMessage } from "@/server/audit/reports/statement/statement";
import { verifyStatement } from "@/server/audit/reports/statement/verify";
import { database } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { runSummary } from "@/server/runs/read-runs";
import { onus } from "../support/cli";
import { verify } from "../support/project";
import { repository, git, newFolder, write } from "../support/repository";
import { table } from "../support/sql";

const HOSTILE = '<script>alert("x")</script></td>\u202E';
const SECRET = "hunter2-hunter2-hunter2";
const rules = (...texts: string[]) =>
  `# Valve\n\n## 1 Flow\n\n${texts.map((text, at) => `Rule 1-${at + 1}: A valve shall ${text}.\n\n`).join("")}`;
const check = (provision: string, file: string) => ({
  ...{ id: file, standard: "VALVE", provisions: [provision], command: `grep -q yes ${file}`, control: false },
  evidence: { semantics: "PASS_AND_FAIL_DECISIVE" },
});

let root: string, projectId: string, runId: string, made: Awaited<ReturnType<typeof packStatement>>;
const pack = (standardId?: string) => packStatement({ projectId, standardId, actor: "ada" });
const saved = (zip: Uint8Array) => join(write(newFolder(), { "statement.zip": zip }), "statement.zip");
const problemsOf = async (files: Record<string, Uint8Array>) =>
  (await verifyStatement(saved(zipSync(files)))).problems.join("\n");

/** As the holder of the key could: every digest and the signature hold. */
function signedAgain(files: Record<string, Uint8Array>) {
  const others = Object.entries(files).filter(([name]) => name !== "manifest.json");
  const listed = { format: 1, files: Object.fromEntries(others.map(([name, bytes]) => [name, sha256(bytes)])) };
  const manifest = { ...listed, ...signMessage(manifestMessage(listed), signingKey()) };
  return { ...files, "manifest.json": strToU8(JSON.stringify(manifest)) };
}

beforeAll(async () => {
  root = repository({
    "onus.json": JSON.stringify({
      standards: ["VALVE", "TAP"].map((id) => ({ id, revision: "1", path: `${id}.md` })),
      test_commands: ["true"],
      normative_checks: [check("Rule 1-1", "opens.js"), check("Rule 1-2", "closes.js")],
      normative_applicability: [
        { standard: "VALVE", provision: "Rule 1-3", applicability: "NOT_APPLICABLE", reason: `no seal ${HOSTILE}` },
        { standard: "VALVE", provision: "Rule 1-4", applicability: "APPLICABLE" },
      ],
      normative_deviations: [{ standard: "VALVE", provision: "Rule 1-4", reason: `see ${SECRET}`, ticket: "V-7" }],
    }),
    "VALVE.md": rules("open", "close", "seal", "vent", "drain"),
    "TAP.md": rules("drip"),
    "opens.js": "yes\n",
    "closes.js": "no\n",
  });
  const verified = await verify(root, { standardId: "VALVE" });
  runId = verified.runId;
  projectId = (await runSummary(runId)).project.id;
  await takeStance({ runId, text: "", actor: "ada", objects: false });
  await takeStance({ runId, text: `not so ${HOSTILE}`, actor: "bob", objects: true });
  await addNote({
    runId,
    text: "seen on the rig",
    actor: "bob",
    provision: verified.record.set!.constraints[0].instanceId,
  });
  vi.stubEnv("DEPLOY_TOKEN", SECRET);
  made = await pack();
  vi.unstubAllEnvs();
});

it("states every provision of every standard, with the matrix's totals, and verifies", async () => {
  const { source, standards, runs } = made.statement;
  expect(source).toMatchObject({ commit: git(root, "rev-parse", "HEAD").trim(), uncommitted: [] });
  expect(source.tree).toBe(git(root, "rev-parse", "HEAD^{tree}").trim());
  expect(standards.map(({ rows }) => rows.map(({ status }) => status))).toEqual([
    ["SATISFIED", "VIOLATED", "NOT_APPLICABLE", "DEVIATED", "UNDECLARED"],
    ["UNDECLARED"],
  ]);
  for (const { id, totals, strengths } of standards)
    expect(await matrixOf(projectId, id)).toMatchObject({ totals, strengths });
  expect(runs[0].remarks.map(({ kind, actor }) => `${kind} ${actor}`)).toEqual([
    "reviewer.signed ada",
    "reviewer.objected bob",
    "reviewer.noted bob",
  ]);
  const checked = await verifyStatement(saved(made.zip), encodeKey(signingKey()));
  expect(checked).toMatchObject({ valid: true, problems: [], signer: { trusted: true }, statement: made.statement });
  expect((await pack("tap")).statement).toMatchObject({ standards: [{ id: "TAP" }], leftOut: ["VALVE 1"], runs: [] });
});

it("has a page that stands alone, keeps users' text as text, blanks secrets and warns of the licence", () => {
  const files = unzipSync(made.zip);
  const page = strFromU8(files["statement.html"]);
  expect(page).not.toMatch(/<script|\u202E|\bsrc=|href="(?!#)|url\(/);
  expect(page).toContain("no seal &lt;script&gt;");
  expect(page).toContain("not so &lt;script&gt;");
  expect(page).toContain("(ticket V-7, no last day): see [redacted]");
  expect(page).toContain("signed off by ada; objected to by bob");
  expect(page).toContain("This quotes VALVE 1, TAP 1");
  expect(page + strFromU8(files["statement.json"])).not.toContain(SECRET);
});

it("fails a download that was altered, added to, cut short or signed by another", async () => {
  const files = unzipSync(made.zip);
  const { [`trails/${runId}.jsonl`]: trail, ...without } = files;
  const page = { "statement.html": strToU8("All is well") };
  expect(await problemsOf({ ...files, ...page })).toBe("statement.html was altered after it was signed.");
  expect(await problemsOf({ ...files, "errata.html": trail })).toContain("does not cover errata.html");
  expect(await problemsOf(without)).toContain(".jsonl is missing");
  const manifest = JSON.parse(strFromU8(files["manifest.json"]));
  manifest.files["statement.html"] = sha256(page["statement.html"]);
  const relisted = { ...files, ...page, "manifest.json": strToU8(JSON.stringify(manifest)) };
  expect(await problemsOf(relisted)).toContain("signature does not hold");
  const rewritten = strToU8(strFromU8(trail).replace('"VIOLATED"', '"SATISFIED"'));
  expect(await problemsOf(signedAgain({ ...files, [`trails/${runId}.jsonl`]: rewritten }))).toContain("is not valid");
  expect((await verifyStatement(saved(made.zip.subarray(0, 900)))).problems[0]).toContain("cannot be read");
  const stranger = encodeKey(generateKeyPairSync("ed25519").publicKey);
  expect((await verifyStatement(saved(made.zip), stranger)).problems[0]).toContain("not by the trusted key");
});

it.each([
  ["but run", ({ standards: [{ rows }] }) => (rows[1].status = "SATISFIED")],
  ["SATISFIED, CHALLENGED, but run", ({ standards: [{ rows }] }) => (rows[0].strength = "CHALLENGED")],
  ["names no run", ({ standards: [{ rows }] }) => (rows[4].status = "SATISFIED")],
  ["has no row", ({ standards: [{ rows }] }) => rows.splice(1, 1)],
  ["other words", ({ standards: [{ rows }] }) => (rows[0].text = "A valve shall do anything.")],
  ["other evidence", ({ standards: [{ rows }] }) => (rows[0].grounds = ["it was proved"])],
  ["totals", ({ standards: [{ totals }] }) => (totals.SHALL.VIOLATED = 0)],
  ["remarks", ({ runs: [{ remarks }] }) => remarks.splice(1, 1)],
  ["other source", ({ source }) => (source.tree = "0".repeat(40))],
  ["no finding in a valid trail", ({ runs }) => runs.pop()],
])("fails a well signed statement that departs from its trails: %s", async (problem, alter) => {
  const statement = structuredClone(made.statement);
  alter(statement);
  const files = signedAgain({ ...unzipSync(made.zip), "statement.json": strToU8(JSON.stringify(statement)) });
  expect(await problemsOf(files)).toContain(problem);
});

it("verifies once it is unpacked, or zipped again in a folder", async () => {
  const files = unzipSync(made.zip);
  expect((await verifyStatement(write(newFolder(), { ...files, ".DS_Store": "" }))).valid).toBe(true);
  const nested = Object.entries(files).map(([name, bytes]) => [`copy/${name}`, bytes]);
  expect(await problemsOf({ ...Object.fromEntries(nested), "__MACOSX/copy/._manifest.json": strToU8("") })).toBe("");
});

it("signs nothing that the stored standing says and the trail does not", async () => {
  const db = await database();
  const swap = (from: string, to: string) =>
    db.$executeRawUnsafe(`UPDATE ${table("Standing")} SET "entries" = replace("entries", '"${from}"', '"${to}"')`);
  await swap("VIOLATED", "AMBIGUOUS");
  await expect(pack()).rejects.toThrow("found VIOLATED");
  await swap("AMBIGUOUS", "VIOLATED");
});

it("tells nothing of a stale finding, and names what is uncommitted, from the command line", async () => {
  write(root, { "opens.js": "no\n" });
  const out = join(newFolder(), "statement.zip");
  const written = await onus(["statement", "--project", root, "--standard", "VALVE", "--out", out]);
  expect(written.stdout).toContain("1 file with uncommitted changes");
  const { statement } = await verifyStatement(out);
  expect(statement).toMatchObject({ source: { uncommitted: ["opens.js"] }, runs: [] });
  expect(statement!.standards[0].rows[0]).toMatchObject({ status: "STALE", strength: null, runId: null });
  const checked = await onus(["audit", "verify", out], { ONUS_HOME: newFolder() });
  expect([checked.exitCode, checked.stdout]).toEqual([0, expect.stringContaining("0 of 5 requirements satisfied")]);
});
