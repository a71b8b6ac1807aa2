import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository } from "./support/repository";
import { expect, test } from "./support/test";

const FILES = {
  "onus.json": JSON.stringify(
    {
      standards: [
        { id: "FRAME", revision: "1", path: "frame.md" },
        { id: "LOG", revision: "1", path: "log.md" },
      ],
    },
    null,
    2,
  ),
  "log.md": "# Logs\n\n## 9 Keeping\n\nRule 9-1: A log shall rotate.\n",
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

test("a suite's tests are listed, read beside a provision, bound and judged", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "sender"), FILES);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  await page.goto(`/projects/${await create(page, "projects.add", { path: root })}`);
  await page.getByRole("link", { name: "Tests", exact: true }).click();

  for (const id of ["LOG", "FRAME"]) {
    await button(`${id} 1`).click();
    await expect(button(`${id} 1`)).toHaveAttribute("aria-pressed", "true");
    await button("Verify").click();
    await expect(page.getByRole("dialog").getByLabel("Standard")).toHaveValue(id);
    await button("Cancel").click();
  }

  await expect(page.getByLabel("Command", { exact: true })).toHaveValue(/^node --test --test-reporter=junit/);
  await page.getByLabel("Report", { exact: true }).fill("elsewhere.xml");
  await button("Save and run").click();
  await expect(page.getByText("wrote no report at elsewhere.xml")).toBeVisible();
  await button("Edit the suite").click();
  await page.getByLabel("Report", { exact: true }).fill("junit.xml");
  await button("Save and run").click();
  await expect(page.getByText("2 passed")).toBeVisible();

  await button("Name or quote a provision").click();
  await expect(page.getByText("Rule 1-1 is not bound to it. Its name says “Rule 1-1”.")).toBeVisible();
  await expect(page.getByText("Rule 1-3 is not bound to it. It quotes the provision.")).toBeVisible();
  await expect(page.getByText("throws on nothing", { exact: true })).toBeHidden();
  await expectUsable(page);

  const item = (panel: string, name: string) =>
    page.getByRole("region", { name: panel }).getByRole("listitem", { name });
  const heading = page.getByRole("heading", { name: /^Rule/ });
  await page.getByRole("link", { name: "Start binding" }).click();
  await expect(heading).toHaveText("Rule 1-1");
  await expect(item("Candidates", "").first()).toContainText("assert.deepEqual(send([2, 3]), [2, 3, 5])");
  await item("Candidates", "is pure").getByRole("button", { name: "Bind" }).click();
  await item("Bound tests", "is pure").getByRole("button", { name: "Unbind" }).click();
  await expect(item("Candidates", "is pure")).toBeVisible();
  expect(readFileSync(join(root, "onus.json"), "utf8")).not.toContain("Rule 1-1");

  await page.keyboard.press("j");
  await expect(heading).toHaveText("Rule 1-2");
  await page.getByLabel("Search the tests").pressSequentially("jk");
  await expect(page.getByText("No other test has these words in its name.")).toBeVisible();
  await page.getByLabel("Search the tests").fill("nothing");
  await item("Candidates", "throws on nothing").getByRole("button", { name: "Bind" }).click();
  await expect(item("Bound tests", "throws on nothing")).toBeVisible();
  // A pick needs no saving.
  await page.reload();
  await page.getByLabel("A failure proves a violation").click();
  await expect(page.getByLabel("A failure proves a violation")).toBeChecked();
  await button("Verify").click();
  await page.getByRole("dialog").getByRole("button", { name: "Verify" }).click();
  await expect(page.getByText("NOT COMPLIANT").first()).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("region", { name: "History" })).toContainText("Violated");
  await expect(item("Bound tests", "throws on nothing")).toContainText("assert.throws");
  await expectUsable(page);

  await button("Jump to").click();
  await page.getByRole("combobox").fill("leave its input");
  await page.getByRole("group", { name: "Provisions in sender" }).getByRole("option", { name: "Rule 1-3" }).click();
  await expect(heading).toHaveText("Rule 1-3");
  await expect(page.getByRole("region", { name: "Cited source" })).toContainText("test/send.test.js:9");
});
