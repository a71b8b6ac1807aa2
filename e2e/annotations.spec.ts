import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository } from "./support/repository";
import { expect, test } from "./support/test";

const RULE = "A sender shall refuse an empty payload.";
const cite = (type: string, quote: string, document = "frame.md"): string =>
  `//= ${document}#sending\n//= type=${type}\n//# ${quote}\n\n`;

const FILES = {
  "onus.json": JSON.stringify({
    standards: [{ id: "FRAME", revision: "1", path: "frame.md" }],
    suites: { unit: { command: "node --test", report: "junit.xml" } },
  }),
  "frame.md": `# Frames\n\n## 1 Sending\n\nRule 1-1: ${RULE}\n`,
  "send.js": cite("implementation", RULE) + cite("todo", "A sender shall wait.") + cite("todo", RULE, "other.md"),
  "test/send.test.js": `${cite("test", RULE)}function helper() {}\n`,
};

test("a project's settings show its annotations and their problems, and turn them on", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "sender"), FILES);
  await page.goto(`/projects/${await create(page, "projects.add", { path: root })}/settings`);
  await expect(page.getByText("The todo at send.js:5 quotes words that FRAME 1 does not have.")).toBeVisible();
  await expect(page.getByText("Holds back the verdict")).toBeHidden();

  await page.getByRole("button", { name: "Turn annotations on for unit" }).click();
  const problem = page.getByRole("listitem").filter({ hasText: "test/send.test.js:1 stands on no test" });
  await expect(problem).toContainText("Holds back the verdict");
  expect(readFileSync(join(root, "onus.json"), "utf8")).toContain('"annotations": true');
  await expectUsable(page);
});
