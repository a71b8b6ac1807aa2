import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { git, makeRepository, writeFiles } from "./support/repository";
import { expect, test } from "./support/test";

const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
const button = (within: Page | Locator, name: string): Locator => within.getByRole("button", { name, exact: true });
const row = (within: Page | Locator, name: string): Locator => within.getByRole("listitem", { name, exact: true });

const source = (name: string, word: string): string => `exports.${name} = () => "${word}";\n`;
const testOf = (name: string, word: string): string =>
  `require("node:assert").equal(require("../${name}.js").${name}(), "${word}", "${name} must say ${word}");\n`;
const check = (id: string, provision: string, semantics: string = "PASS_AND_FAIL_DECISIVE"): object => ({
  id,
  provisions: [provision],
  command: `node test/${id}.js`,
  evidence: { semantics },
});

const FILES = {
  "talk.md": `# Talk\n\n## 1 Greeting\n\nRule 1-1: A node shall greet its peer.\n\n## 2 Leaving\n\nRule 2-1: A node shall take its leave.\n\n## 3 Thanking\n\nRule 3-1: A node shall thank its peer.\n\n## 4 Resting\n\nRule 4-1: A node shall rest when idle.\n`,
  "log.md": "# Log\n\n## 7 Notes\n\nRule 7-1: A node shall note each call.\n",
  "onus.json": JSON.stringify({
    standards: [
      { id: "LOG", revision: "1", path: "log.md" },
      { id: "TALK", revision: "1", path: "talk.md" },
    ],
    test_commands: ["node test/greet.js"],
    normative_checks: [
      check("greet", "Rule 1-1"),
      check("leave", "Rule 2-1"),
      check("thank", "Rule 3-1"),
      check("note", "Rule 7-1", "PASS_ESTABLISHES_SATISFIED"),
    ],
  }),
  "greet.js": source("greet", "hello"),
  "leave.js": source("leave", "bye"),
  "thank.js": source("thank", "nothing"),
  "note.js": source("note", "noted"),
  "test/greet.js": testOf("greet", "hello"),
  "test/leave.js": testOf("leave", "bye"),
  "test/thank.js": testOf("thank", "thanks"),
  "test/note.js": testOf("note", "noted"),
};

test("a gate passes on old debt, and shows what a change made worse", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "gated"), FILES);
  const projectId = await create(page, "projects.add", { path: root });
  const result = region(page, "Verdict").getByRole("heading");
  await page.goto(`/projects/${projectId}`);
  await button(page, "Gate").click();
  await expect(page.getByRole("dialog").getByLabel("Base")).toHaveValue("main");
  await expectUsable(page);
  await button(page, "Run the gate").click();
  await expect(result).toHaveText("Pass");
  await expect(page.getByText("No requirement changed")).toBeVisible();
  await expect(region(page, "After this change")).toContainText(/3 of 4 applicable.*1 violated/);
  await expectUsable(page);

  writeFiles(root, {
    "greet.js": source("greet", "go away"),
    "leave.js": source("leave", "farewell"),
    "test/leave.js": testOf("leave", "farewell"),
    "thank.js": source("thank", "thanks"),
  });
  await button(page, "Run again").click();
  await expect(result).toHaveText("Worse");
  await expect(page.getByRole("tab")).toHaveText([/^Changes/, /^Audit/, /^Report/]);
  const causes = region(page, "What changed").getByRole("listitem", { name: /: Rule/ });
  await expect(causes).toHaveText([/^Broken/, /^Redefined/, /^Gained/]);
  await expect(causes.first()).toContainText(/test\/greet.js exited with 1[^]*hello[^]*Next step/);
  await expect(row(page, "Rule 1-1").getByRole("definition")).toHaveText([/^Satisfied/, "Violated", "Violated"]);
  await expect(row(page, "Rule 2-1").getByRole("definition")).toHaveText([/^Satisfied/, "Violated", /^Satisfied/]);
  await expectUsable(page);

  const id = new URL(page.url()).pathname.split("/").at(-1) ?? "";
  const buffer = await (await page.request.get(`/api/runs/${id}/export`)).body();
  await page.goto("/runs");
  await expect(page.getByText(/^Gate: /)).toHaveText(["Gate: worse", "Gate: pass"]);
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill(id);
  await expect(page.getByRole("option").filter({ hasText: id })).toContainText("Gate: worse");
  await page.goto("/audit/open");
  await page.locator("input[type=file]").first().setInputFiles({ name: "run.jsonl", mimeType: "text/plain", buffer });
  await button(page, "Verify and open").click();
  await expect(region(page, "Result")).toContainText("Gate: worse");
});

test("a deviation is made in the matrix, shows in a run of both standards, and ends", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "deviating"), FILES);
  const projectId = await create(page, "projects.add", { path: root });
  const [dialog, thanks] = [page.getByRole("dialog"), row(page, "Rule 3-1")];
  const matrix = `/projects/${projectId}/matrix?standard=TALK`;
  await page.goto(matrix);
  await thanks.getByRole("button").click();
  await button(page, "Record a deviation").click();
  await dialog.getByLabel("Reason").fill("Manners come in the next release");
  await dialog.getByLabel("Ticket").fill("TALK-12");
  await dialog.getByLabel("Last day").fill("2020-01-31");
  await expectUsable(page);
  await button(dialog, "Save").click();
  await expect(button(page, "1 Deviated")).toBeVisible();
  await expect(thanks).toContainText(/Deviated.*Expired.*Manners.*TALK-12/);
  expect(readFileSync(join(root, "onus.json"), "utf8")).toMatch(/"provision": "Rule 3-1@/);
  await expectUsable(page);

  await button(page, "Edit the deviation").click();
  await dialog.getByLabel("Last day").fill("2999-01-31");
  await button(dialog, "Save").click();
  await expect(thanks).toContainText("until 2999-01-31");
  await page.goto(`/projects/${projectId}/settings?part=deviations`);
  await expect(region(page, "Deviations")).toContainText(/Rule 3-1.*Manners/);
  await button(page, "Verify").click();
  await button(dialog, "Verify").click();
  await expect(page.getByRole("list", { name: "By standard" }).getByRole("listitem")).toHaveText([
    /^TALK 1/,
    /^LOG 1.*Compliant/,
  ]);
  await expect(thanks).toContainText(/Deviated.*TALK 1.*Manners/);
  await expectUsable(page);

  await page.goto(matrix);
  await thanks.getByRole("button").click();
  await button(page, "Edit the deviation").click();
  await button(dialog, "Remove the deviation").click();
  await expect(button(page, "Record a deviation")).toBeVisible();
  await expect(button(page, "1 Deviated")).toHaveCount(0);
});

test("a change is judged by the old tests until its own are accepted", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "proposing"), FILES);
  const projectId = await create(page, "projects.add", { path: root });
  writeFiles(root, {
    "leave.js": source("leave", "farewell"),
    "test/leave.js": testOf("leave", "farewell"),
    "note.js": source("note", "forgotten"),
  });
  const change = { kind: "patch", name: "p.patch", base64: Buffer.from(git(root, "diff")).toString("base64") };
  git(root, "checkout", ".");
  const request = "Make leave.js comply with TALK Rule 2-1";
  await page.goto(`/runs/${await create(page, "runs.start", { projectId, request, change })}`);
  const verdict = region(page, "Verdict").getByRole("heading");
  await expect(verdict).toHaveText("Not compliant");
  await expect(page.getByText("Rule 7-1 is no longer shown to be met")).toBeVisible();
  await expect(page.getByText("Rule 3-1 failed before this run too")).toBeVisible();
  const proposal = region(page, "Proposal");
  await expect(proposal).toContainText("without the change's edits to test/leave.js");
  await expect(row(proposal, "Rule 2-1").getByRole("definition")).toHaveText(["Violated", /^Satisfied/]);
  await proposal.getByRole("link", { name: "Review the proposal" }).click();
  await expect(region(page, "test/leave.js")).toContainText(/Rule 2-1[^]*farewell/);
  await expectUsable(page);

  await button(page, "Accept").click();
  await button(page, "Finish").click();
  await page.getByLabel("Why they are sound").fill("Either word is polite");
  await page.getByLabel("Apply the change").uncheck();
  await button(page, "Judge again").click();
  await page.getByRole("link", { name: "Open the run" }).click();
  await expect(verdict).toHaveText("Verified and compliant, with 1 loss of evidence");
  await expect(proposal).toHaveCount(0);
  await expect(region(page, "Verdict").locator(".text-bad")).toHaveCount(0);
});
