import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "@playwright/test";
import { expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository } from "./support/repository";
import { expect, test } from "./support/test";

const standard = (body: string) =>
  `# Wire\n\n## 1 Nodes\n\n${body}\n\n## 2 Names\n\nA name MUST be unique.\n\n\`\`\`\n; the name MUST be short\n\`\`\`\n`;
const FIRST = standard("A node MUST greet its peer. The hop limit MUST be set to 7.");
const SECOND = standard("Keys MUST expire. A node MUST greet its peer. The hop limit MUST be set to 9.");

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

async function submit(page: Page, name: string) {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function openProject(page: Page, id: string) {
  const root = makeRepository(test.info().outputPath("wire"), {
    "wire.md": FIRST,
    "onus.json": JSON.stringify({
      standards: [{ id, revision: "1", path: "wire.md" }],
      normative_applicability: [{ provision: "Requirement 1-2", applicability: "NOT_APPLICABLE", reason: "No relay." }],
      normative_checks: [{ id: "greets", provisions: ["Requirement 1-1"], command: "true" }],
    }),
  });
  return { root, url: `/projects/${await create(page, "projects.add", { path: root })}` };
}

test("a stray keyword is settled from the gap that it leaves, saved and undone", async ({ page }) => {
  const { root, url } = await openProject(page, "STRAY");
  await page.goto(`${url}/new-run?request=Make the node comply with section 2.`);
  await page.getByRole("link", { name: "Settle section 2" }).click();
  await button(page, "Make a provision").click();
  await expect(page.getByRole("textbox", { name: "Text" })).toHaveValue(/the name MUST be short/);
  await page.getByLabel("Reason").fill("The grammar's comment is normative.");
  await submit(page, "Add provision");
  await expect(region(page, "Stray keywords")).toContainText("has been settled");
  await expectUsable(page);
  await region(page, "Corrections").getByRole("link", { name: "Requirement 2-2" }).click();
  await expect(page.getByRole("complementary", { name: "Provision" })).toContainText("comment is normative");
  const card = page.url();

  await page.goto(`${url}/settings`);
  await button(page, "Save corrections").click();
  await expect(region(page, "Standards")).not.toContainText("out of date");
  expect(readFileSync(join(root, "onus.corrections.json"), "utf8")).toContain("Requirement 2-2");

  await page.goto(card);
  await button(page, "Undo").click();
  await submit(page, "Undo");
  await button(page, "Dismiss").click();
  await page.getByLabel("Reason").fill("Only an example.");
  await submit(page, "Dismiss");
  await expect(region(page, "Corrections")).toContainText("MUST in section 2");
});

test("what was set aside is taken back, lower-case keywords are accepted, and each is undone at once", async ({
  page,
}) => {
  const data =
    "## 1 Calls\n\nA call MUST end. It MUST log. A call must keep its flags. A call must return.\n\n## Annex A (informative)\n\nA log MUST be short. It MAY be empty.";
  await page.request.post("/api/standards?id=ASIDE&revision=1&fileName=calls.md", { data });
  await page.goto("/standards");
  await page.getByRole("link", { name: /ASIDE/ }).click();
  await page.getByRole("tab", { name: /Extraction report/ }).click();
  await expect(region(page, "Set aside")).toContainText("annex A is marked informative");
  await expectUsable(page);
  await button(page, "Take back all 2").click();
  await page.getByLabel("Reason").fill("Our contract cites the annex.");
  await submit(page, "Take back");
  await expect(region(page, "Set aside")).toHaveCount(0);
  await button(page, "Undo all 2").click();
  await submit(page, "Undo");
  await expect(region(page, "Set aside")).toContainText("A log MUST be short.");

  await button(page, "Accept 2 lower-case keywords").click();
  await page.getByLabel("Reason").fill("The authors mix both spellings.");
  await submit(page, "Accept");
  await expect(region(page, "Corrections")).toContainText(/Requirement 1-4\s*Added\s*A call must return\./);
});

test("a list's columns are chosen on upload, and go with its copy into the project", async ({
  page,
  allowRefusals,
}) => {
  allowRefusals();
  const { root, url } = await openProject(page, "LISTED");
  const buffer = Buffer.from("Code,Old,New\nR1,A node shall wait.,A node shall retry.\n");
  await page.goto(`${url}/settings`);
  await button(page, "Bind a standard").click();
  await button(page, "Upload another").click();
  await page.getByLabel("File").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer });
  await button(page, "Upload").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('Its columns are "Code", "Old", "New"');
  await page.getByLabel("Text column").fill("New");
  await button(page, "Upload").click();
  await submit(page, "Bind");
  await region(page, "Standards").getByRole("link", { name: "LIST 1" }).click();
  await page.getByRole("tab", { name: "Provisions" }).click();
  await expect(page.getByRole("list", { name: "Provisions" })).toContainText(/R1\s*Shall\s*A node shall retry/);

  const elsewhere = { PATH: process.env.PATH, ONUS_HOME: test.info().outputPath("home") } as never;
  const onus = (...args: string[]) =>
    spawnSync(process.execPath, [resolve("bin/onus.mjs"), ...args], { cwd: root, env: elsewhere, encoding: "utf8" });
  expect(onus("run", "Comply with R1.", "--no-change").stdout).toContain("C1 R1");
  const { stdout } = onus("standard", "provisions", "LIST", "--revision", "1");
  expect(stdout).toContain("R1 (SHALL): A node shall retry. (Old: A node shall wait.)");
});

test("the diff shows what a switch affects, and the switch relabels or flags each binding", async ({ page }) => {
  const { url } = await openProject(page, "WIRE");
  await page.request.post("/api/standards?id=WIRE&revision=2&fileName=wire.md", { data: SECOND });
  await page.goto(`${url}/settings`);
  await button(page, "Switch revision").click();
  await page.getByRole("link", { name: "See what differs" }).click();
  await expect(region(page, "Changed").locator("del")).toHaveText("7");
  await expect(region(page, "Changed").locator("ins")).toHaveText("9");
  await expect(region(page, "Changed")).toContainText("Waiver of Requirement 1-2");
  await expect(region(page, "Moved")).toContainText("Check greets");
  await expectUsable(page);

  await page.goBack();
  await button(page, "Switch revision").click();
  await expect(page.getByRole("list", { name: "Carried over" })).toContainText("1-1 becomes Requirement 1-2");
  await expect(page.getByRole("list", { name: "Flagged" })).toContainText("Requirement 1-2 has changed");
  await submit(page, "Switch revision");
  await page.getByRole("link", { name: "Checks 1" }).click();
  await expect(region(page, "Checks")).toContainText("Requirement 1-2");
  await page.getByRole("link", { name: "Declarations 1 to mend" }).click();
  await expect(region(page, "Declarations")).toContainText("binds nothing: it is for WIRE revision 1");
});
