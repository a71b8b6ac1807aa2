import { createPublicKey, generateKeyPairSync, verify } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { GENESIS, linkEvents } from "@/server/audit/chain";
import { attestRun } from "@/server/audit/proof/attest";
import { exportRun, signedText } from "@/server/audit/proof/export";
import { closingMessage, encodeKey, signMessage } from "@/server/audit/proof/signature";
import { publicKeyPem, signingKey } from "@/server/audit/proof/signing-key";
import { verifyExport } from "@/server/audit/proof/verify";
import { RULES_VERSION } from "@/server/engine/verdict/rules";
import { database } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { onus } from "../support/cli";
import { isFullRun } from "../support/machine";
import {
  CHECKSUM_REQUEST,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  header,
  HEADER_REQUEST,
  run,
  runPatch,
  sumCheck,
  WRONG_SUM,
} from "../support/project";
import { judged, LETS_126_IN, pump, testFile } from "../support/pump";
import { commit, git, newFolder, write } from "../support/repository";
import { onPostgres, table } from "../support/sql";

const exported = async (runId) => text(await exportRun(runId));
const check = (content, options?) => verifyExport(Readable.from([Buffer.from(content)]), options);

/** What someone who knows the format, and holds `key`, could make of a trail. */
async function forge(file, edit, key = signingKey()) {
  const lines = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [head] = lines;
  const events = edit(lines.filter(({ type }) => type === "event").map(({ kind, data }) => ({ kind, ...data })));
  const links = linkEvents({ id: head.runId, length: 0, head: GENESIS }, events, { at: lines[1].at, actor: "onus" });
  return text(
    signedText([
      head,
      ...links.map((link) => ({ type: "event", ...link, data: JSON.parse(link.data) })),
      { type: "seal", ...signMessage(closingMessage(links.at(-1).hash), key) },
      ...lines.filter(({ type }) => type === "diff"),
    ]),
  );
}
const where = (kind, change) => (events) => events.flatMap((event) => (event.kind === kind ? change(event) : event));

describe("an export", () => {
  let failed, file;
  beforeAll(async () => {
    failed = await runPatch(frameProject({ normative_checks: [sumCheck()] }), CHECKSUM_REQUEST, {
      "sum.js": WRONG_SUM,
    });
    file = await exported(failed.runId);
  });

  it("replays to the stored verdict, for generated runs", async () => {
    const config = fc.record({
      normative_checks: fc.subarray([
        sumCheck(),
        sumCheck({ id: "loose", command: "true" }),
        sumCheck({ id: "lanes", provisions: ["Rule 2.1-2"], command: "false" }),
      ]),
      normative_applicability: fc.subarray([
        { provision: "Rule 2.1-2", applicability: "NOT_APPLICABLE", reason: "no lanes" },
        { provision: "Rule 2.1-1", applicability: "APPLICABLE" },
      ]),
      test_commands: fc.constantFrom(["true"], ["false"]),
    });
    const request = fc.constantFrom(
      HEADER_REQUEST,
      CHECKSUM_REQUEST,
      "Comply with Rule 2.1-1.",
      "Comply with Rule 9-1.",
      "Comply with Rule 7-1.",
    );
    const files = fc.record({
      "header.js": fc.constantFrom(GOOD_HEADER, header("5", "[0]")),
      "sum.js": fc.constantFrom(GOOD_SUM, WRONG_SUM),
    });
    const verdicts = new Set();
    await fc.assert(
      fc.asyncProperty(config, request, files, fc.boolean(), async (settings, words, change, patched) => {
        const stored = await (patched
          ? runPatch(frameProject(settings), words, change)
          : run(frameProject(settings, change), words));
        expect(await check(await exported(stored.runId))).toMatchObject({
          problems: [],
          verdict: stored.verdict,
          fingerprint: stored.fingerprint,
        });
        verdicts.add(stored.verdict);
      }),
      { numRuns: isFullRun ? 20 : 10 },
    );
    expect(verdicts.size).toBeGreaterThanOrEqual(4);
  });

  it("is caught out by any edit of its content", async () => {
    const lines = file.trim().split("\n");
    const place = fc.nat(file.length - 2);
    const line = fc.nat(lines.length - 1);
    const edits = fc.oneof(
      fc
        .tuple(place, fc.constantFrom(...'0aZ"{,é'))
        .map(([at, letter]) => file.slice(0, at) + letter + file.slice(at + 1)),
      place.map((at) => file.slice(0, at)),
      line.map((at) => lines.toSpliced(at, 1).join("\n")),
      fc.tuple(line, line).map(([from, to]) => lines.toSpliced(to, 0, lines[from]).join("\n")),
    );
    await fc.assert(
      fc.asyncProperty(edits, async (edited) => void expect((await check(edited)).valid).toBe(edited === file)),
      { numRuns: 400 },
    );
  });

  it("names the first event at fault", async () => {
    const seq = file.split("\n").findIndex((line) => line.includes("VIOLATED"));
    expect(await check(file.replaceAll("VIOLATED", "SATISFIED"))).toMatchObject({
      faultAt: seq,
      problems: [`Event ${seq}: its content does not match its hash.`],
    });
  });

  it("reads the same however it was saved", async () => {
    for (const saved of [
      `\uFEFF${file.replaceAll("\n", "\r\n\r\n")}`,
      Buffer.from(`\uFEFF${file}`, "utf16le"),
      file.trim(),
    ])
      expect(await check(saved)).toMatchObject({ valid: true, verdict: "NOT COMPLIANT" });
  });

  it.each([
    [
      "verdict",
      where("verdict.reached", (event) => ({ ...event, verdict: "VERIFIED + COMPLIANT" })),
      "gives NOT COMPLIANT",
    ],
    [
      "status",
      where("constraint.judged", (event) => ({ ...event, finding: { ...event.finding, status: "SATISFIED" } })),
      "makes Rule 2.2-1 VIOLATED",
    ],
    [
      "check",
      where("check.ran", (event) => ({ ...event, result: { ...event.result, outcome: "PASSED" } })),
      "its command was not",
    ],
    ["lack of a check", where("check.ran", () => []), "has no result"],
    [
      "waiver",
      where("applicability.decided", (event) => ({
        ...event,
        decision: { ...event.decision, applicability: "NOT_APPLICABLE" },
      })),
      "make Rule 2.2-1 APPLICABLE",
    ],
    [
      "packet",
      where("packet.built", (event) => ({ ...event, set: { ...event.set, constraints: [] } })),
      "leaves out Rule 2.2-1",
    ],
    [
      "version of the rules",
      where("project.read", (event) => ({ ...event, rules: RULES_VERSION + 1 })),
      "needs a newer Onus",
    ],
  ])("is caught with a forged %s, though its chain and signatures are made anew", async (_, edit, problem) => {
    const { valid, problems } = await check(await forge(file, edit));
    expect([valid, problems[0]]).toEqual([false, expect.stringContaining(problem)]);
  });

  it("names the rules that it was judged by, and replays from its fields whatever its report's wording", async () => {
    let rules;
    await forge(
      file,
      where("project.read", (event) => ((rules = event.rules), event)),
    );
    const reworded = await check(
      await forge(
        file,
        where("report.written", (event) => ({ ...event, report: "Other words." })),
      ),
    );
    expect([rules, reworded.valid, reworded.verdict]).toEqual([RULES_VERSION, true, "NOT COMPLIANT"]);
  });

  it("is told from one that was rewritten whole by the key that signed it", async () => {
    const rewritten = await forge(file, (events) => events, generateKeyPairSync("ed25519").privateKey);
    const trustedKey = encodeKey(signingKey());
    expect(await check(rewritten)).toMatchObject({ valid: true, signer: { trusted: null } });
    expect(await check(rewritten, { trustedKey })).toMatchObject({ valid: false, signer: { trusted: false } });
    expect(await check(file, { trustedKey })).toMatchObject({ valid: true, signer: { trusted: true } });
  });

  it("is verified by the command with no database, which says when no key was given", async () => {
    const folder = write(newFolder(), { "key.pem": publicKeyPem() });
    const [out, ONUS_HOME] = [join(folder, "trail.jsonl"), join(folder, "home")];
    expect(await onus(["audit", "export", "nothing", "--out", out])).toMatchObject({ exitCode: 2 });
    expect(await onus(["audit", "export", failed.runId, "--out", out])).toMatchObject({ exitCode: 0 });
    expect(await onus(["audit", "verify", out], { ONUS_HOME })).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("gives NOT COMPLIANT"),
      stderr: expect.stringContaining("No key to trust was given"),
    });
    expect(await onus(["audit", "verify", out, "--key", join(folder, "key.pem")], { ONUS_HOME })).toMatchObject({
      exitCode: 0,
      stderr: "",
    });
    expect(existsSync(ONUS_HOME)).toBe(false);
  });

  it("comes from rows that the database will not replace", async () => {
    const db = await database();
    for (const rows of ["Event", "Seal"].map(table)) {
      for (const sql of [
        onPostgres() ? `TRUNCATE ${rows}` : `INSERT OR REPLACE INTO ${rows} SELECT * FROM ${rows}`,
        `DELETE FROM ${rows}`,
        `UPDATE ${rows} SET "chainId" = "chainId"`,
      ])
        await expect(db.$executeRawUnsafe(sql)).rejects.toThrow("append-only");
    }
  });
});

it("attests a verdict on the git tree that was judged", async () => {
  const root = commit(frameProject(), { "header.js": GOOD_HEADER });
  const { payloadType, payload, signatures } = await attestRun((await run(root, HEADER_REQUEST)).runId);
  const gitTree = git(root, "rev-parse", "HEAD^{tree}").trim();
  const body = Buffer.from(payload, "base64");
  const signed = Buffer.concat([Buffer.from(`DSSEv1 28 ${payloadType} ${body.length} `), body]);
  expect(verify(null, signed, createPublicKey(publicKeyPem()), Buffer.from(signatures[0].sig, "base64"))).toBe(true);
  expect(JSON.parse(body.toString())).toMatchObject({
    _type: "https://in-toto.io/Statement/v1",
    subject: [{ digest: { gitTree } }, { digest: { sha256: sha256(`${gitTree}\n`) } }],
    predicate: { verdict: "COMPLIANT, NO CHANGE MADE" },
  });
});

it("stores no known secret that a check prints", async () => {
  const secrets = ["hunter2-4711", `ghp_${"a1".repeat(18)}`, "s3cr3t", "MC4CAQAwBQYDK2VwBCIEIJ"];
  vi.stubEnv("DEPLOY_PASSWORD", secrets[0]);
  const printed = `${secrets[0]} ${secrets[1]} postgres://me:${secrets[2]}@db/x\n-----BEGIN PRIVATE KEY-----\n${secrets[3]}\n-----END PRIVATE KEY-----\nkept`;
  const { runId } = await run(
    frameProject({ normative_checks: [sumCheck({ command: "cat log.txt" })] }, { "log.txt": printed }),
    CHECKSUM_REQUEST,
  );
  vi.unstubAllEnvs();
  const file = await exported(runId);
  expect(file).toContain("[redacted] [redacted] postgres://me:[redacted]@db/x\\n[redacted]\\nkept");
  for (const secret of secrets) expect(file).not.toContain(secret);
});

describe("replay holds a status to its trials", () => {
  const problemsOf = async (file, edit) => (await check(await forge(file, edit))).problems.join();
  const exportOf = async (body, config = {}) =>
    exported((await judged(pump(config, { "test/pump.test.js": testFile({ limit: body }) }))).runId);
  const resulting = (more) => (event) => ({ ...event, result: { ...event.result, ...more } });

  it("with a control", async () => {
    const file = await exportOf("ok(accepts(1));");
    expect(await problemsOf(file, (events) => events)).toBe("");
    expect(
      await problemsOf(
        file,
        where("control.ran", () => []),
      ),
    ).toMatch(/makes Rule 1-1 NOT_DEMONSTRATED/);
    expect(await problemsOf(file, where("control.ran", resulting({ outcome: "SURVIVED" })))).toMatch(
      /NOT_DEMONSTRATED/,
    );
    expect(await problemsOf(file, where("control.ran", resulting({ outcome: "OFF" })))).toMatch(/control on/);
    const boast = (event) => ({ ...event, finding: { ...event.finding, strength: "CHALLENGED" } });
    expect(await problemsOf(file, where("constraint.judged", boast))).toMatch(/TESTED, not CHALLENGED/);
  });

  it("with a counterexample", async () => {
    const file = await exportOf("ok(accepts(1));", { normative_counterexamples: [LETS_126_IN] });
    expect(await problemsOf(file, (events) => events)).toBe("");
    expect(
      await problemsOf(
        file,
        where("counterexample.tried", () => []),
      ),
    ).toMatch(/has no result/);
    expect(await problemsOf(file, where("counterexample.tried", resulting({ outcome: "CAUGHT" })))).toMatch(
      /do not bear that out/,
    );
    expect(await problemsOf(file, where("counterexample.tried", resulting({ outcome: "STALE" })))).toMatch(
      /makes Rule 1-1 SATISFIED/,
    );
  });
});
