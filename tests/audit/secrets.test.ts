import { createHash, generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { binaryPatchContents } from "@/server/audit/proof/binary-patch";
import { blankDiff } from "@/server/audit/proof/blank-diff";
import { exportRun, signedText } from "@/server/audit/proof/export";
import { verifyExport } from "@/server/audit/proof/verify";
import { FORMATS } from "@/server/audit/reports/format-table";
import { reportOfMatrix } from "@/server/audit/reports/matrix-report";
import { renderReport } from "@/server/audit/reports/render";
import { reportOfRun } from "@/server/audit/reports/run-report";
import { sha256 } from "@/server/platform/digest";
import { addProject } from "@/server/projects/projects";
import { applyRun } from "@/server/runs/apply";
import { runDetail } from "@/server/runs/read-runs";
import { onus } from "../support/cli";
import { CHECKSUM_REQUEST, frameProject, runPatch, sumCheck, WRONG_SUM } from "../support/project";
import { newFolder, patchFor, read, repository } from "../support/repository";

const TOKEN = `ghp_${"a1".repeat(18)}`;
const noise = (seed: string, outputLength: number) => createHash("shake256", { outputLength }).update(seed).digest();
const bodyOf = (seed: string) =>
  noise(seed, 700)
    .toString("base64")
    .match(/.{1,64}/g)!;
const pem = (body: string[]) => ["-----BEGIN PRIVATE KEY-----", ...body, "-----END PRIVATE KEY-----"];
const [BODY, OTHER] = [bodyOf("one"), bodyOf("two")];
const KEY = `${pem(BODY).join("\n")}\n`;
const QUOTED = `${pem(BODY)
  .map((line) => `    "${line}\\n" +`)
  .join("\n")}\n`;
const diffOf = (before, after) => Buffer.from(patchFor(repository({ kept: "", f: before }), { f: after }));

describe("a diff", () => {
  it.each([
    ["an added token", "a\n", `a\nk = "${TOKEN}"\n`],
    ["a removed one", `a\n${TOKEN}\n`, "a\n"],
    ["one beside the change", `${TOKEN}\na\n`, `${TOKEN}\nb\n`],
    ["one in the hunk's heading", `key = ${TOKEN}\n\n\n\n\n\n1\n`, `key = ${TOKEN}\n\n\n\n\n\n2\n`],
    ["one after an escape", "", `"a\\n${TOKEN}"`],
    ["an added key", "", KEY],
    ["a removed key", KEY, ""],
    ["a key with CRLF", "", KEY.replaceAll("\n", "\r\n")],
    ["a replaced key", KEY, `${pem(OTHER).join("\n")}\n`],
    ["a key in source code", "", QUOTED],
    ["the start of a key", `a\n${KEY}`, `b\n${KEY}`],
    ["the start of a key in source code", `a\n${QUOTED}`, `b\n${QUOTED}`],
    ["the end of a key", `${KEY}a\n`, `${KEY}b\n`],
    ["the middle of a key", KEY, KEY.replace(BODY[7], OTHER[7])],
    ["a heading from a key", `${KEY}\n\n\n\n1\n`, `${KEY}\n\n\n\n2\n`],
  ])("loses %s, and keeps its lines", (_, before, after) => {
    const diff = diffOf(before, after);
    const secrets = [TOKEN, ...BODY, ...OTHER].filter((secret) => diff.includes(secret));
    expect(secrets).not.toEqual([]);
    const blanked = blankDiff(diff)!.toString();
    expect(secrets.filter((secret) => blanked.includes(secret))).toEqual([]);
    expect(blanked.match(/^./gm)).toEqual(diff.toString().match(/^./gm));
  });

  const LARGE = Buffer.concat([Buffer.alloc(1), noise("large", 50_000)]);
  const withToken = (bytes: Buffer) => Buffer.concat([bytes, Buffer.from(` ${TOKEN} `), bytes.subarray(0, 900)]);
  it.each([
    ["literal", "", withToken(Buffer.alloc(9))],
    ["literal", withToken(Buffer.alloc(9)), Buffer.alloc(1)],
    ["literal", "", Buffer.from(`\uFEFFtoken = ${TOKEN}`, "utf16le")],
    ["delta", LARGE, withToken(LARGE)],
  ])("loses binary %s data that holds a token (%#)", (kind, before, after) => {
    const diff = diffOf(before, after);
    expect(diff.toString()).toContain(`GIT binary patch\n${kind} `);
    expect(blankDiff(diff)!.toString()).toMatch(/\nGIT binary patch \[redacted\]\n$/);
  });

  it("is left alone when it holds none", () => {
    expect(binaryPatchContents(diffOf("", LARGE).toString().split("GIT binary")[1])![0]).toEqual(LARGE);
    for (const [before, after] of [
      ["", LARGE],
      [LARGE, Buffer.concat([LARGE, noise("more", 300)])],
      ["a\n", `${sha256("")}\n`.repeat(5)],
    ])
      expect(blankDiff(diffOf(before, after))).toBeNull();
  });

  it("loses a variable's value, and keeps bytes that are not UTF-8", () => {
    vi.stubEnv("DB_PASSWORD", "pässwörd-123");
    const diff = (value) => Buffer.concat([Buffer.from(`@@ -0,0 +1 @@\n+${value} `), Buffer.from([0xe9, 10])]);
    expect(blankDiff(diff("pässwörd-123"))).toEqual(diff("[redacted]"));
    vi.unstubAllEnvs();
  });
});

describe("a run whose patch, check and settings hold a token", () => {
  let root, result, lines;
  const check = (content: string) => verifyExport(Readable.from([Buffer.from(content)]));
  const parsed = (file: string) =>
    file
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  async function underAnotherKey<T>(work: () => Promise<T>) {
    const key = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
    vi.stubEnv("ONUS_SIGNING_KEY", join(repository({ key }), "key"));
    return work().finally(() => vi.unstubAllEnvs());
  }
  beforeAll(async () => {
    root = frameProject({
      normative_checks: [sumCheck({ command: `cat sum.js; KEY=${TOKEN} node test/sum.js` })],
      normative_applicability: [{ section: "7", applicability: "NOT_APPLICABLE", reason: `see ${TOKEN}` }],
    });
    result = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": `${WRONG_SUM}// ${TOKEN}\n` });
    lines = parsed(await text(await exportRun(result.runId)));
  });

  it("is exported without it, says so, and verifies", async () => {
    const file = join(newFolder(), "trail.jsonl");
    expect((await onus(["audit", "export", result.runId, "--out", file])).stdout).toContain("1 diff holds a secret");
    expect(await onus(["audit", "verify", file])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("blanked"),
    });
    const diff = Buffer.from(lines.find(({ type }) => type === "diff").base64, "base64").toString();
    expect(diff).toContain("+// [redacted]\n");
    expect(diff + read(file, "") + JSON.stringify(result)).not.toContain(TOKEN);
  });

  it("is caught out when its blanked diff is changed", async () => {
    const content = Buffer.from("another change");
    const swap = (fields) => lines.map((line) => ({ ...line, ...fields[line.type] }));
    const [diff, blanked] = [{ base64: content.toString("base64") }, { blankedDigest: sha256(content) }];
    const problems = async (file: string) => (await check(file)).problems.join();
    const plain = (edited) => edited.map((line) => JSON.stringify(line)).join("\n");
    const signed = (edited) => text(signedText(edited.slice(0, -1)));
    expect(await problems(await signed(swap({ diff })))).toContain("missing or altered");
    expect(await problems(await signed(lines.filter(({ type }) => type !== "blanked")))).toContain(
      "missing or altered",
    );
    expect(await problems(await signed(swap({ diff, blanked: { blankedDigest: null } })))).toContain(
      "missing or altered",
    );
    expect(await problems(plain(swap({ diff, blanked })))).toContain("altered after it was exported");
    expect(await problems(await underAnotherKey(() => signed(swap({ diff, blanked }))))).toContain("under another key");
  });

  it("is exported without the diff by an installation with another key", async () => {
    const file = await underAnotherKey(async () => text(await exportRun(result.runId)));
    expect(await check(file)).toMatchObject({ valid: true, blankedDiffs: 1 });
    expect(parsed(file).map(({ type }) => type)).not.toContain("diff");
  });

  it("is reported without it", async () => {
    const reports = [
      await reportOfRun(await runDetail(result.runId)),
      await reportOfMatrix((await addProject(root, "test")).id),
    ];
    for (const report of reports) {
      for (const format of Object.values(FORMATS))
        expect(Buffer.from(await renderReport(report, format)).includes(TOKEN)).toBe(false);
      expect(Buffer.from(await renderReport(report, FORMATS.html)).toString()).toContain("ecrets are blanked");
    }
  });

  it("still applies exactly", async () => {
    await applyRun(result.runId, "test");
    expect(read(root, "sum.js")).toContain(TOKEN);
  });
});
