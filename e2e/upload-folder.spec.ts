import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectUsable } from "./support/accessibility";
import { expect, test } from "./support/test";

const CHAPTERS = {
  "10-stop.adoc": "== 10 Stop\n\nA pump MUST close its valve.\n",
  "2-start.rst": "2 Start\n=======\n\nA pump MUST announce itself.\n",
};

test("a standard is uploaded as a folder, and as several files", async ({ page }, { outputDir }) => {
  const folder = join(outputDir, "chapters");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries({ ...CHAPTERS, "logo.png": "" })) writeFileSync(join(folder, name), text);
  const dialog = page.getByRole("dialog");
  const open = async () => {
    await page.goto("/standards");
    await page
      .getByRole("button", { name: /^Upload/ })
      .first()
      .click();
  };
  const upload = async () => {
    await dialog.getByRole("button", { name: "Upload", exact: true }).click();
    await expect(page.getByRole("tab", { name: "Provisions 2" })).toBeVisible({ timeout: 30_000 });
  };

  await open();
  const chooser = page.waitForEvent("filechooser");
  await dialog.getByRole("button", { name: "Choose a folder" }).click();
  await (await chooser).setFiles(folder);
  await expect(dialog).toContainText("chapters, 3 files");
  await expect(dialog.getByLabel("Id", { exact: true })).toHaveValue("CHAPTERS");
  await expectUsable(page);
  await upload();

  // The same revision is accepted only if it has the same provisions.
  await open();
  await dialog.getByLabel("File").setInputFiles(Object.keys(CHAPTERS).map((name) => join(folder, name)));
  await dialog.getByLabel("Id", { exact: true }).fill("CHAPTERS");
  await upload();
});
