import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expectAccessible, expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository, writeFiles } from "./support/repository";
import { expect, test } from "./support/test";

const ports = Array.from({ length: 60 }, (_, index) => `Rule 3-${index + 1}: Port ${index + 1} shall be flushed.`);
const STANDARD = `# Wire

## 1 Sending

Rule 1-1: The version field shall be 5.

Rule 1-2: A sender shall greet its peer.

## 2 Receiving

Rule 2-1: A receiver shall confirm every frame.

## 3 Ports

${ports.join("\n\n")}
`;

test("declare, bind and verify a standard, until the source moves on", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "wire"), {
    "onus.json": '{\n  // Ours.\n  "standards": [{ "id": "WIRE", "revision": "1", "path": "wire.md" }]\n}\n',
    "wire.md": STANDARD,
    "wire.js": "export const version = 5;\nconsole.log(version);\n",
  });
  const id = await create(page, "projects.add", { path: root });
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const row = (name: string) => page.getByRole("listitem", { name, exact: true });
  const dialog = page.getByRole("dialog");
  await page.goto(`/projects/${id}`);
  await page.getByRole("link", { name: "Matrix", exact: true }).click();
  await expect(button("63 Undeclared")).toBeVisible();
  await button("Next").click();
  await expect(row("Rule 3-60")).toBeVisible();

  await button("sender 1").click();
  await button("receiver 1").click();
  await expect(page).toHaveURL(/subject=sender%2Creceiver/);
  await expect(row("Rule 1-1")).toHaveCount(0);
  await row("Rule 1-2").getByRole("link", { name: "Bind a test" }).click();
  await expect(page.getByText("No tests are listed yet")).toBeVisible();
  await page.keyboard.press("j");
  await expect(page.getByText("2 of 2, filtered")).toBeVisible();
  await page.getByRole("link", { name: "Matrix of WIRE 1" }).click();
  await button("Clear filters").click();

  await page.getByLabel("Search", { exact: true }).fill("port flushed");
  await page.getByLabel("Select all 60 that match").check();
  await button("Declare").click();
  await dialog.getByRole("radio", { name: "Not applicable" }).check();
  await dialog.getByLabel("Reason").fill("we have no ports");
  await button("Save").click();
  await expect(button("60 Not applicable")).toBeVisible();
  await button("Clear filters").click();
  await page.getByLabel("Select all 63 that match").check();
  await page.reload();
  await button("Declare").click();
  await expect(dialog.getByLabel("Replace the 60 earlier reasons too")).not.toBeChecked();
  await button("Save").click();
  await expect(page.getByText("Saved 3 provisions. Kept 60 earlier reasons.")).toBeVisible();
  await button("Undo").click();
  await expect(button("3 Undeclared")).toBeVisible();
  await page.getByLabel("Select all of section 1").check();
  await button("Declare").click();
  await button("Save").click();
  await expect(button("2 Not judged")).toBeVisible();
  expect(readFileSync(join(root, "onus.json"), "utf8")).toMatch(/\/\/ Ours[^]*"section": "1@/);

  await row("Rule 1-2").getByRole("button").click();
  await button("Bind a check").click();
  await expect(dialog).toContainText("Rule 1-2");
  await button("Cancel").click();
  await button("Verify").click();
  await dialog.getByRole("button", { name: "Verify" }).click();
  await expect(page.getByText("Compliance not demonstrated").first()).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "1 of 63 provisions satisfied" })).toBeVisible();
  await expect(row("Rule 1-2")).toContainText("Bind a check to Rule 1-2");
  await expect(page.getByRole("region", { name: "Trend" }).getByRole("link")).toHaveCount(1);
  await button(/^1 Sending/).click();
  await expectUsable(page);

  const [download] = await Promise.all([page.waitForEvent("download"), button("Conformance statement").click()]);
  expect(download.suggestedFilename()).toMatch(/^onus-statement-.+\.zip$/);
  const statement = await page.context().newPage();
  await statement.setContent(strFromU8(unzipSync(readFileSync(await download.path()))["statement.html"]));
  await expect(statement.getByRole("row", { name: /^Total/ })).toContainText(/63$/);
  await expectAccessible(statement);
  await statement.close();

  await button("1 Satisfied").click();
  await page.reload();
  await expect(row("Rule 1-1")).toBeVisible();
  await expect(row("Rule 1-2")).toHaveCount(0);
  writeFiles(root, { "wire.js": "export const version = 6;\nconsole.log(version);\n" });
  await page.reload();
  await expect(page.getByText("No provision matches")).toBeVisible();
  await button("2 Stale").click();
  await expect(row("Rule 1-1")).toContainText("was satisfied");

  await page.goto("/");
  await expect(page.getByRole("link", { name: /^2 stale statuses in WIRE/ })).toBeVisible({ timeout: 15_000 });
  // Nothing tells Onus of this edit, and a new visit finds it.
  writeFiles(root, { "wire.js": "export const version = 5;\nconsole.log(version);\n" });
  await page.reload();
  await expect(page.getByText("1 of 63 provisions satisfied", { exact: true })).toBeVisible({ timeout: 15_000 });
  await expectUsable(page);
  await page.getByRole("link", { name: "1 satisfied (read)" }).click();
  await expect(row("Rule 1-1")).toBeVisible();
});
