import { join } from "node:path";
import { expect, it } from "vitest";
import { readGoverning } from "@/server/projects/governing";
import { loadProject } from "@/server/projects/load-project";
import { newProject } from "@/server/projects/project";
import { addProject } from "@/server/projects/projects";
import { runFreshness } from "@/server/runs/freshness";
import { runDetail } from "@/server/runs/read-runs";
import { importCorrections, saveCorrections } from "@/server/standards/corrections/store/in-project";
import { makeCorrection, undoCorrection } from "@/server/standards/corrections/store/make";
import { extractionReport } from "@/server/standards/store/extraction-report";
import { onus } from "../support/cli";
import { run, runPatch } from "../support/project";
import { newFolder, read, repository, write } from "../support/repository";

const FILE = "onus.corrections.json";
const REQUEST = "Make node.js comply with section 1.";
const TEXT = "# Wire\n\n## 1 Greeting\n\nRule 1-1: A node MUST greet.\n\n```\n; the name MUST be short\n```\n";
const reason = "A comment in an example.";

async function wire(id: string) {
  const root = repository({
    "onus.json": JSON.stringify({
      standards: [{ id, revision: "1", path: "wire.md" }],
      test_commands: ["true"],
      normative_checks: [{ id: "greets", provisions: ["Rule 1-1"], command: "true", control: false }],
    }),
    "wire.md": TEXT,
    "node.js": "",
  });
  const [project, standard] = [await addProject(root, "test"), { id, revision: "1" }];
  const stray = (await extractionReport(standard)).strays[0]!;
  return { root, project, standard, stray, dismissal: { action: "dismiss-keyword", ...stray, reason } as const };
}

const fileWith = (id: string, ...corrections: object[]) =>
  JSON.stringify({ standards: [{ id, revision: "1", corrections }] });

it("completes coverage by a dismissal, says so, and gives the same verdict with an empty database", async () => {
  const { root, project, standard, dismissal } = await wire("A");
  const before = await run(root, REQUEST);
  expect(before.verdict).not.toMatch(/^COMPLIANT/);
  expect(before.record.set!.coverage.gaps).toMatchObject([{ settleAt: { standard, section: "1" } }]);

  const { id } = await makeCorrection(standard, dismissal, "test");
  expect(await runFreshness(before.runId, "test")).toMatchObject({ state: "STALE" });
  expect((await runDetail(before.runId)).record.set).toEqual(before.record.set);
  const after = await run(root, REQUEST);
  expect(after.verdict).toBe("COMPLIANT, NO CHANGE MADE");
  expect(after.report).toMatch(/relied on 1 correction to A 1: the dismissal[^]*onus.corrections.json lacks 1/);

  await saveCorrections(project.id, standard, "test");
  const env = { ONUS_HOME: join(newFolder(), "home") };
  const clean = await onus(["run", REQUEST, "--no-change", "--project", root, "--json"], env);
  expect(JSON.parse(clean.stdout)).toMatchObject({
    verdict: after.verdict,
    report: expect.stringContaining("relied on"),
  });

  await undoCorrection(standard, id, "test");
  expect((await loadProject(newProject(root), "test")).standards[0]!.document.strayKeywords).toEqual([]);
  await saveCorrections(project.id, standard, "test");
  expect((await loadProject(newProject(root), "test")).standards[0]!.document.strayKeywords).toHaveLength(1);
});

it("does not let a change dismiss what it is judged on", async () => {
  const { root, dismissal } = await wire("B");
  const result = await runPatch(root, REQUEST, { [FILE]: fileWith("B", dismissal) });
  expect(result.verdict).not.toMatch(/^COMPLIANT/);
  expect(result.report).toContain(`the change edits ${FILE}`);
});

it("lets the file stand against the database, and keeps coverage incomplete for the addition left out", async () => {
  const { root, standard, stray, dismissal } = await wire("C");
  const draft = { section: "1", text: "The name MUST be short.", modality: "SHALL", settles: stray, reason } as const;
  await makeCorrection(standard, { action: "add", ...draft }, "test");
  await expect(makeCorrection(standard, dismissal, "test")).rejects.toThrow(/addition of Rule 1-2 stands in its way/);
  const result = await run(write(root, { [FILE]: fileWith("C", dismissal) }), REQUEST);
  expect(result.record.set!.coverage.gaps).toMatchObject([{ cause: "UNFIT_CORRECTION" }]);
  expect(result.verdict).not.toMatch(/^COMPLIANT/);
});

it("reads the file however it was saved, keeps other people's corrections, and names a fault", async () => {
  const { root, project, standard, dismissal } = await wire("D");
  const digestWith = async (content: string | Buffer) => (await readGoverning(write(root, { [FILE]: content }))).digest;
  const [empty, source] = [await digestWith(""), fileWith("D", dismissal)];
  const digest = await digestWith(source);
  expect(digest).not.toBe(empty);
  expect(await digestWith(Buffer.from(`\uFEFF// ours\r\n${source}\r\n`, "utf16le"))).toBe(digest);
  await saveCorrections(project.id, standard, "test");
  expect(read(root, FILE)).toContain(reason);
  await importCorrections(project.id, standard, "test");
  expect((await extractionReport(standard)).strays).toEqual([]);
  await expect(digestWith(fileWith("D", { ...dismissal, reason: " " }))).rejects.toThrow(/reason: must not be empty/);
  await expect(digestWith("{\n<<<<<<< ours")).rejects.toThrow(/line 2: not valid JSON/);
});
