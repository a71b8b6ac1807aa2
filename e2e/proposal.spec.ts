import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible, expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { git, makeRepository, writeFiles } from "./support/repository";
import { expect, test } from "./support/test";

const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });

const HEAD =
  'import { ok } from "node:assert";\nimport { test } from "node:test";\nimport { accepts, masks } from "../pump.js";\n';
const PROJECT = {
  "pump.md": `# Pump

## 1 Frames

Rule 1-1: A receiver shall refuse a frame of more than 125 bytes.

Rule 1-2: A sender shall mask every frame.

Rule 1-3: A receiver shall refuse a frame that ends early.

Rule 1-4: A relay shall keep a log.
`,
  "onus.json": JSON.stringify({
    standards: [{ id: "PUMP", revision: "1", path: "pump.md" }],
    suites: {
      tests: {
        command: "node --test --test-reporter=junit --test-reporter-destination=junit.xml",
        report: "junit.xml",
      },
    },
  }),
  "package.json": '{ "type": "module" }\n',
  "pump.js":
    "export function accepts(size) {\n  return size <= 125;\n}\nexport function masks() {\n  return true;\n}\n",
  "test/pump.test.js": `${HEAD}\ntest("masks", () => {\n  ok(masks());\n});\n`,
};

const LIMIT_TEST = '\ntest("limit", () => {\n  ok(accepts(125));\n  ok(!accepts(126));\n});\n';
const WRONG_TEST = '\ntest("early", () => {\n  ok(!accepts(1));\n});\n';
const bind = (rule: string, name: string) => ({ provisions: [rule], suite: "tests", tests: [name] });
const breaking = (provision: string, find: string, replace: string, note: string) => ({
  provision,
  file: "pump.js",
  find,
  replace,
  note,
});
const AUTHORS = {
  normative_checks: [bind("Rule 1-1", "limit"), bind("Rule 1-2", "masks"), bind("Rule 1-3", "early")],
  normative_applicability: [{ provision: "Rule 1-4", applicability: "NOT_APPLICABLE", reason: "It is no relay." }],
};
const CHALLENGERS = {
  normative_counterexamples: [
    breaking("Rule 1-1", "<= 125", "<= 126", "lets 126 in"),
    breaking("Rule 1-2", "return true", "return false", "masks nothing"),
  ],
};
const AGENT = `const fs = require("fs");
const isAuthor = fs.readFileSync(0, "utf8").startsWith("Role: author");
const entries = isAuthor ? ${JSON.stringify(AUTHORS)} : ${JSON.stringify(CHALLENGERS)};
fs.writeFileSync("onus.json", JSON.stringify({ ...JSON.parse(fs.readFileSync("onus.json")), ...entries }));
if (isAuthor) fs.writeFileSync("test/pump.test.js", ${JSON.stringify(PROJECT["test/pump.test.js"] + WRONG_TEST + LIMIT_TEST)});
`;

test("an unbound project comes to be challenged through a proposal", async ({ page, dashboard }) => {
  const agents = { scribe: `node ${join(dashboard.scratch, "agent.cjs")}` };
  writeFiles(dashboard.scratch, { "agent.cjs": AGENT });
  writeFiles(dashboard.home, { "config.json": JSON.stringify({ agents }) });
  const root = makeRepository(join(dashboard.scratch, "pump"), PROJECT);
  await page.goto(`/projects/${await create(page, "projects.add", { path: root })}/matrix`);
  await page.getByRole("button", { name: "Demonstrate" }).click();
  await page.getByRole("radio", { name: "scribe" }).check();
  await page.getByRole("button", { name: "Start" }).click();
  const review = region(page, "Proposal").getByRole("link", { name: "Review the proposal" });
  await expect(review).toBeVisible({ timeout: 60_000 });
  await expect(region(page, "Proposal")).toContainText("1 suspected violation");
  await review.click();
  const tally = page.getByRole("group", { name: "Decide" }).getByRole("status");

  await test.step("the suspected violation comes first, and a slip is undone", async () => {
    await expect(region(page, "Rule 1-3")).toContainText(
      /Suspected violation[^]*ends early[^]*ok\(!accepts\(1\)\)[^]*failed in early/,
    );
    await expectUsable(page);
    await page.keyboard.press("a");
    await expect(region(page, "Rule 1-4")).toContainText("Not applicable: It is no relay.");
    await page.keyboard.press("u");
    await expect(region(page, "Rule 1-3")).toContainText("Undecided");
    await page.keyboard.press("r");
    await page.keyboard.press("a");
    await expect(tally).toHaveText("1 accepted, 1 rejected, 2 to go");
  });

  await test.step("decisions outlast a reload", async () => {
    await page.reload();
    await expect(region(page, "Rule 1-1")).toContainText(
      /125 bytes[^]*Challenged[^]*New[^]*accepts\(126\)[^]*lets 126 in[^]*Caught/,
    );
    await expectUsable(page);
    await page.keyboard.press("j");
    await expect(region(page, "Rule 1-2")).toContainText(/Existing[^]*ok\(masks\(\)\)/);
    await page.keyboard.press("k");
    await page.keyboard.press("a");
    await page.keyboard.press("a");
    await expect(tally).toHaveText("3 accepted, 1 rejected, 0 to go");
    expect(git(root, "status", "--porcelain")).toBe("");
  });

  await test.step("one action judges again and applies", async () => {
    await page.keyboard.press("f");
    await expect(page.getByLabel("Why they are sound")).toBeFocused();
    await page.keyboard.type("A frame of one byte is fair");
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await expect(page.getByText("Applied to pump")).toBeVisible({ timeout: 60_000 });
    await expectUsable(page);
    expect(readFileSync(join(root, "test/pump.test.js"), "utf8")).toBe(PROJECT["test/pump.test.js"] + LIMIT_TEST);
    expect(readFileSync(join(root, "onus.json"), "utf8")).not.toContain("Rule 1-3");
  });

  await page.getByRole("link", { name: "Open the matrix" }).click();
  const rowOf = (label: string): Locator => page.getByRole("listitem", { name: label, exact: true });
  for (const label of ["Rule 1-1", "Rule 1-2"]) {
    await expect(rowOf(label)).toContainText("Challenged");
    await expect(rowOf(label)).not.toContainText("Stale");
  }
  await expect(rowOf("Rule 1-3")).not.toContainText("Violated");
  await expect(rowOf("Rule 1-4")).toContainText("Not applicable");
});
