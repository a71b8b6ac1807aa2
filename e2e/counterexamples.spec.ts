import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { parse } from "jsonc-parser";
import { expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository, writeFiles } from "./support/repository";
import { expect, test } from "./support/test";

const padding = Array.from({ length: 2000 }, (_, index) => `// Line ${index + 1}.\n`).join("");
const SOURCE = `${padding}export function accepts(size) {\n  return size <= 125;\n}\n`;
const testOf = (tooLong: number) => `import assert from "node:assert";
import { test } from "node:test";
import { accepts } from "../pump.js";

test("refuses a long frame", () => assert.deepEqual([accepts(1), accepts(${tooLong})], [true, false]));
`;
const filesWith = (settings: object = {}) => ({
  "onus.json": `// Ours.\n${JSON.stringify(
    {
      standards: [{ id: "PUMP", revision: "1", path: "pump.md" }],
      suites: {
        tests: {
          command: "node --test --test-reporter=junit --test-reporter-destination=junit.xml",
          report: "junit.xml",
        },
      },
      normative_checks: [{ provisions: ["Rule 1-1"], suite: "tests", tests: ["refuses a long frame"] }],
      ...settings,
    },
    null,
    2,
  )}`,
  "pump.md": "# Pump\n\n## 1 Frames\n\nRule 1-1: A pump shall refuse a frame that is longer than 125 bytes.\n",
  "package.json": '{ "type": "module" }',
  "log.js": "export const log = [];\n",
  "pump.js": SOURCE,
  "test/pump.test.js": testOf(500),
});

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const row = (page: Page) => page.getByRole("listitem", { name: "Rule 1-1", exact: true });
const configIn = (root: string) => parse(readFileSync(join(root, "onus.json"), "utf8"));

/** Leaving the search puts the focus in the source, with the match selected. */
async function retype(page: Page, found: string, typed: string): Promise<void> {
  await page.getByLabel("Find in the file").fill(found);
  await page.keyboard.press("Escape");
  await page.keyboard.type(typed);
}

async function verify(page: Page, verdict: string): Promise<void> {
  await button(page, "Verify").click();
  await page.getByRole("dialog").getByRole("button", { name: "Verify" }).click();
  await expect(region(page, "Verdict").getByRole("heading")).toHaveText(verdict);
}

test("a counterexample exposes a weak test, which is mended and then catches it", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "pump"), filesWith());
  const matrix = `/projects/${await create(page, "projects.add", { path: root })}/matrix`;
  const trial = region(page, "Trial");
  await page.goto(matrix);
  await verify(page, "Compliant, no change made");
  await expect(row(page)).toContainText("Tested");

  await test.step("it is written in the source, and survives", async () => {
    await page.goto(matrix);
    await row(page).getByRole("button").click();
    await link(page, "Write a counterexample").click();
    await expect(page.getByRole("blockquote")).toContainText("longer than 125 bytes");
    await page.getByLabel("Search the files").fill("pump");
    await expect(region(page, "Choose a source file").getByRole("listitem")).toHaveText(["pump.js"]);
    await expectUsable(page);
    await button(page, "pump.js").click();
    await expect(button(page, "Try it")).toBeDisabled();
    await retype(page, "<= 125", "<= 126");
    await expect(region(page, "Your edit")).toContainText("pump.js:2002");
    await expect(page.getByRole("insertion")).toHaveText("return size <= 126;");
    await page.getByLabel("Note").fill("lets <b>126</b> in");
    await page.reload();
    await expect(page.getByRole("insertion")).toHaveText("return size <= 126;");
    await button(page, "Try it").click();
    await expect(trial.getByText("the tests passed on this", { exact: true })).toBeVisible();
    await expectUsable(page);
  });

  await test.step("saved, it takes the provision out of satisfied", async () => {
    await button(page, "Save").dblclick();
    await expect(page.getByText("Saved in onus.json")).toBeVisible();
    await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
    expect(configIn(root).normative_counterexamples).toEqual([
      {
        standard: "PUMP",
        provision: expect.stringMatching(/^Rule 1-1@\w{12}$/),
        file: "pump.js",
        find: "  return size <= 125;\n",
        replace: "  return size <= 126;\n",
        note: "lets <b>126</b> in",
      },
    ]);
    expect(readFileSync(join(root, "pump.js"), "utf8")).toBe(SOURCE);
    await verify(page, "Compliance not demonstrated");
    for (const words of ["Not demonstrated", "lets <b>126</b> in", "the tests passed on this"])
      await expect(row(page)).toContainText(words);
    await expectUsable(page);
  });

  await test.step("the mended test catches it", async () => {
    await link(page, "Open the counterexample").click();
    await expect(page.getByRole("insertion")).toHaveText("return size <= 126;");
    writeFiles(root, { "test/pump.test.js": testOf(126) });
    await button(page, "Try it").click();
    await expect(trial).toContainText(/Caught\s+by .*refuses a long frame/);
    await verify(page, "Compliant, no change made");
    await expect(region(page, "Verdict")).toContainText("1 challenged");

    await page.goto(matrix);
    await button(page, /^0 Tested/).click();
    await expect(page.getByText("No provision matches")).toBeVisible();
    await button(page, /^1 Challenged/).click();
    await page.reload();
    await expect(button(page, /^1 Challenged/)).toHaveAttribute("aria-pressed", "true");
    await row(page).getByRole("button").click();
    await expect(row(page)).toContainText("Challenged");
    await expect(row(page)).toContainText(/Caught\s+by .*refuses a long frame/);
    await expectUsable(page);
  });
});

test("a stale counterexample is made again in its place, and removed", async ({ page, dashboard }) => {
  const normative_counterexamples = [{ provision: "Rule 1-1", file: "pump.js", find: "< 126", replace: "< 127" }];
  const root = makeRepository(join(dashboard.scratch, "stale"), filesWith({ normative_counterexamples }));
  const project = `/projects/${await create(page, "projects.add", { path: root })}/settings?part=counterexamples`;
  await page.goto(project);
  await button(page, "Edit the counterexample to Rule 1-1 in pump.js").click();
  await expect(page.getByText("The saved edit no longer fits")).toBeVisible();
  await retype(page, "<= 125", "> 1");
  await button(page, "Discard").click();
  await expect(button(page, "Save")).toBeDisabled();
  await retype(page, "<= 125", "> 0");
  await button(page, "Save").click();
  await expect(page.getByText("Saved in onus.json")).toBeVisible();
  await expect(page.getByText("The saved edit no longer fits")).toBeHidden();
  expect(configIn(root).normative_counterexamples).toMatchObject([{ replace: "  return size > 0;\n" }]);

  await page.goto(project);
  await button(page, "Remove the counterexample to Rule 1-1 in pump.js").click();
  await button(page, "Remove").click();
  await expect(region(page, "Counterexamples")).toContainText("Break a provision with a small edit");
  expect(configIn(root).normative_counterexamples).toEqual([]);
});

test("a check that passes whatever the source establishes nothing, unless its control is off", async ({
  page,
  dashboard,
}) => {
  const normative_checks = [{ id: "idle", provisions: ["Rule 1-1"], command: "true" }];
  const root = makeRepository(join(dashboard.scratch, "idle"), filesWith({ normative_checks }));
  const project = `/projects/${await create(page, "projects.add", { path: root })}`;
  await page.goto(project);
  await verify(page, "Compliance not demonstrated");
  await expect(row(page)).toContainText("It also passes on hollowed source.");
  await expect(link(page, "Write a counterexample")).toBeVisible();

  await page.goto(`${project}/settings?part=checks`);
  await button(page, "Edit the check idle").click();
  await page.getByLabel("Try it on broken source").uncheck();
  await button(page, "Save").click();
  await expect(region(page, "Checks")).toContainText("Control off");
  await verify(page, "Compliant, no change made");
  await expect(row(page)).toContainText("Uncontrolled");
});

test("a run counts the controls and counterexamples that it has tried", async ({ page, dashboard }) => {
  const normative_checks = [{ id: "slow", provisions: ["Rule 1-1"], command: "node --test || sleep 120" }];
  const root = makeRepository(join(dashboard.scratch, "slow"), filesWith({ normative_checks }));
  const projectId = await create(page, "projects.add", { path: root });
  await page.goto(`/runs/${await create(page, "runs.verify", { projectId })}`);
  await expect(region(page, "Verdict")).toContainText("Controls 0 of 1");
  await expect(row(page)).toContainText("It has had no control yet.");
  await expectUsable(page);
  await button(page, "Cancel run").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});
