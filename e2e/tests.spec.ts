import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository } from "./support/repository";
import { expect, test } from "./support/test";

const FILES = {
  "onus.json": JSON.stringify({ standards: [{ id: "FRAME", revision: "1", path: "frame.md" }] }, null, 2),
  "frame.md": `# Frames

## 1 Sending

Rule 1-1: A sender shall append the sum of the payload bytes.

Rule 1-2: A sender shall refuse an empty payload.

Rule 1-3: A sender shall leave its input as it was.
`,
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
  "send.js": "export const send = (bytes) => [...bytes, bytes.reduce((a, b) => a + b, 0)];\n",
  "test/send.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { send } from "../send.js";

test("Rule 1-1 holds", () => assert.deepEqual(send([2, 3]), [2, 3, 5]));

test("throws on nothing", () => assert.throws(() => send([])));

//= frame.md#sending
//= type=test
//# A sender shall leave its input as it was.
test("is pure", () => assert.deepEqual(send(Object.freeze([1])), [1, 1]));
`,
};

test("a suite's tests are listed, suggested, picked and judged", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "sender"), FILES);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  await page.goto(`/projects/${await create(page, "projects.add", { path: root })}`);
  await page.getByRole("link", { name: "Tests", exact: true }).click();

  await expect(page.getByLabel("Command", { exact: true })).toHaveValue(/^node --test --test-reporter=junit/);
  await page.getByLabel("Report", { exact: true }).fill("elsewhere.xml");
  await button("Save and run").click();
  await expect(page.getByText("wrote no report at elsewhere.xml")).toBeVisible();
  await button("Edit the suite").click();
  await page.getByLabel("Report", { exact: true }).fill("junit.xml");
  await button("Save and run").click();
  await expect(page.getByText("2 passed")).toBeVisible();

  await page.getByRole("tab", { name: "Suggestions" }).click();
  await expect(page.getByText("test/send.test.js:9 quotes this provision.")).toBeVisible();
  await page.getByLabel("Select 1 from labels").check();
  await page.getByLabel("Select 1 from annotations").check();
  await expectUsable(page);
  expect(readFileSync(join(root, "onus.json"), "utf8")).not.toContain("Rule 1-1");
  await button("Accept 2 suggestions").click();
  await expect(page.getByText("2 tests bound")).toBeVisible();

  await page.getByRole("tab", { name: "Provisions" }).click();
  await button(/^Rule 1-2/).click();
  await expect(page.getByLabel("Search the tests")).toBeFocused();
  await page.keyboard.type("nothing");
  await expect(page.getByRole("checkbox", { name: "is pure" })).toBeHidden();
  await page.getByRole("checkbox", { name: "throws on nothing" }).check();
  await page.getByLabel("A failure proves a violation").check();
  await expectUsable(page);
  await button("Save").click();
  await expect(page.getByText("1 test bound.")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("checkbox", { name: "throws on nothing" })).toBeChecked();

  await button("Verify").click();
  await page.getByRole("dialog").getByRole("button", { name: "Verify" }).click();
  await expect(page.getByText("NOT COMPLIANT").first()).toBeVisible();
});
