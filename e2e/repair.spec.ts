import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { call, MODEL_KEY, PINGS, startModel, writes, type Step } from "../tests/support/model-server";
import { expectAccessible, expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository, writeFiles } from "./support/repository";
import { expect, test as base } from "./support/test";

type Model = Awaited<ReturnType<typeof startModel>>;

const test = base.extend<object, { model: Model }>({
  model: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const model = await startModel("openai-compatible", {});
      await use(model);
      model.stop();
    },
    { scope: "worker" },
  ],
  // With the sandbox off, the built-in coder runs on any machine. The script gives it no command.
  serverEnv: ({ model }, use) => use({ ...model.env, ONUS_SANDBOX: "off" }),
});

const REQUEST = "Make header.js comply with Rule 1-1.";
const CITATION = 'Rule 1-1: "The version field shall be 5."';
const header = (version: number) => `export const version = ${version};\nconsole.log(version);\n`;

const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
const button = (page: Page, name: string): Locator => page.getByRole("button", { name });
const tab = (page: Page, name: string): Locator => page.getByRole("tab", { name });
const headline = (page: Page): Locator => region(page, "Verdict").getByRole("heading");

/** Replies that the model holds back until the test releases them, in order. */
function heldReplies() {
  const gates: (() => void)[] = [];
  return {
    hold(reply: Exclude<Step, (...args: never[]) => unknown>): Step {
      const released = new Promise<void>((resolve) => gates.push(resolve));
      return () => released.then(() => reply);
    },
    release: () => gates.shift()!(),
  };
}

async function openNewRun(page: Page, root: string, request: string): Promise<void> {
  const path = makeRepository(root, {
    "frame.md":
      "# Frame\n\n## 1 Header\n\nRule 1-1: The version field shall be 5.\n\n## 2 Timers\n\nRule 2-1: A node shall wait.\n",
    "onus.json": JSON.stringify({
      standards: [{ id: "FRAME", revision: "1", path: "frame.md" }],
      test_commands: ["node header.js"],
    }),
    "package.json": '{ "type": "module" }\n',
    "header.js": header(3),
  });
  await page.goto(`/projects/${await create(page, "projects.add", { path })}/new-run`);
  await page.getByRole("textbox", { name: "Request" }).fill(request);
}

test("a violation, its repair and the new verdict show live", async ({ page, dashboard, model }) => {
  const { hold, release } = heldReplies();
  const advice = { constraint: "C1", view: "LOOKS_UNMET", reason: "It seems off.", quote: "version = 5" };
  model.restart({
    prePass: [hold(call("standard_search", { query: "version" })), hold(CITATION)],
    coding: [
      hold(writes("../outside.js", "")),
      hold(writes("header.js", header(4))),
      hold("I changed the version."),
      hold(writes("header.js", header(5))),
      hold("It is 5 now. The code fully complies with the entire standard."),
    ],
    postCheck: [hold(JSON.stringify({ findings: [advice] }))],
  });
  await openNewRun(page, join(dashboard.scratch, "repair"), REQUEST);
  await expect(page.getByRole("radio", { name: "Built-in coder" })).toBeChecked();
  await expectUsable(page);
  await button(page, "Start run").click();
  await expect(region(page, "Pre-pass")).toContainText("Working");
  let loads = 0;
  page.on("load", () => loads++);

  await test.step("tool calls stream in, by pass", async () => {
    release();
    await expect(region(page, "Pre-pass")).toContainText('Found 1 provision for "version"');
    release();
    await expect(region(page, "Pre-pass")).toContainText("2 requests · 200 tokens in, 20 out");
    release();
    const calls = region(page, "Change pass").getByRole("listitem");
    await expect(calls).toContainText(["Refused"]);
    release();
    await calls.getByText("Replaced header.js").first().click();
    await expect(calls.last().getByRole("group", { name: "Input" })).toContainText("version = 4");
  });

  await test.step("the violation, and what the coder is told", async () => {
    release();
    await expect(page.getByRole("group", { name: "The violation in epoch 1" })).toContainText(/Rule 1-1\s*Violated/);
    await expect(region(page, "Repair pass")).toContainText("Working");
    const told = await page.getByRole("group", { name: "The contradiction" }).innerText();
    expect(told).toContain("The version field shall be 5.");
    await expect.poll(() => model.of("coding").at(-1)?.text).toContain(told);
    await expect(headline(page)).toHaveText("Running");
    await expectUsable(page);
  });

  await test.step("the new epoch and its verdict", async () => {
    release();
    await expect(region(page, "Repair pass")).toContainText("Replaced header.js");
    release();
    await expect(page.getByRole("group", { name: "The result in epoch 2" })).toContainText(/Rule 1-1\s*Satisfied/);
    await expect(region(page, "Post-check")).toContainText("Working");
    release();
    await expect(headline(page)).toHaveText("Verified and compliant");
    await expect(region(page, "Verdict")).toContainText("Unsandboxed");
  });

  await test.step("advice, claims and each epoch's diff", async () => {
    await tab(page, "Constraints").click();
    const rule = region(page, "Constraints").getByRole("listitem", { name: "Rule 1-1" });
    await expect(rule).toContainText("Satisfied");
    await expect(rule.getByRole("note", { name: "Advice" })).toContainText("decides nothing: looks unmet");
    await expectUsable(page);
    await tab(page, "Packet").click();
    await expect(page.getByText("The pre-pass answered")).toBeVisible();
    await page.getByRole("link", { name: "The diff of epoch 1" }).click();
    await expect(region(page, "Diff")).toContainText(/version = 3.*version = 4/);
    await button(page, "Epoch 2").click();
    await expect(region(page, "Diff")).toContainText(/version = 4.*version = 5/);
    await button(page, "Whole change").click();
    await expect(region(page, "Diff")).toContainText(/version = 3.*version = 5/);
    await tab(page, "Answer").click();
    await expect(region(page, "The coder's answer").locator("mark")).toHaveText("(compliance not established)");
    await expectAccessible(page);
  });
  expect(loads).toBe(0);
});

test("the settings show the model but not its key, and test the connection", async ({ page, dashboard, model }) => {
  writeFiles(dashboard.home, { "config.json": JSON.stringify({ agents: { scribe: "echo It holds a version." } }) });
  model.restart({ coding: [...PINGS, { status: 401 }] });
  await page.goto("/");
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(region(page, "Model")).toContainText(model.origin);
  await expect(region(page, "Sandbox")).toContainText("Turned off");
  await expect(region(page, "Agents").getByRole("listitem")).toHaveText(["scribe"]);
  await button(page, "Test connection").click();
  await expect(region(page, "Model")).toContainText("called the tool");
  await expectUsable(page);
  await button(page, "Test connection").click();
  await expect(region(page, "Model")).toContainText("The test failed");
  expect(await page.content()).not.toContain(MODEL_KEY);

  await test.step("a named agent answers a general request", async () => {
    await openNewRun(page, join(dashboard.scratch, "general"), "What does header.js do?");
    await page.getByRole("radio", { name: "scribe" }).check();
    await button(page, "Start run").click();
    await expect(headline(page)).toHaveText("Answered, compliance not judged");
    await expect(region(page, "The coder's answer")).toContainText("It holds a version.");
  });
});

test("a question gets a cited answer, or the reason why not", async ({ page, dashboard, model }) => {
  model.restart({ prePass: [call("standard_search", { query: "version" }), CITATION] });
  await openNewRun(page, join(dashboard.scratch, "question"), "What does the standard require of the version?");
  await button(page, "Start run").click();
  await expect(region(page, "The model's answer")).toContainText(CITATION);
  await expect(page.getByRole("link", { name: "Rule 1-1" })).toHaveAttribute("href", /standards\/view.*provision=/);
  await expectUsable(page);

  model.restart({ prePass: ['Rule 1-9: "Frames shall be purple."'] });
  await button(page, "Run again").click();
  await expect(page.getByRole("tabpanel", { name: "Answer" })).toContainText(/answer is withheld.*Rule 1-9/);
  await expect(region(page, "The model's answer")).toHaveCount(0);
  await expectAccessible(page);
});

test("a run whose model fails says why", async ({ page, dashboard, model }) => {
  model.restart({ prePass: [CITATION], coding: [{ status: 401 }] });
  await openNewRun(page, join(dashboard.scratch, "failing"), REQUEST);
  await button(page, "Start run").click();
  await expect(headline(page)).toHaveText("Could not finish");
  await expect(region(page, "Change pass")).toContainText("The coder did not finish");
});

test.describe("with a model that does not count as local", () => {
  // The same scripted model, by a spelling of its address that Onus does not take for loopback.
  test.use({
    serverEnv: ({ model }, use) =>
      use({ ...model.env, ONUS_MODEL_URL: model.origin.replace("127.0.0.1", "[::ffff:127.0.0.1]") }),
  });

  test("consent is asked for in place, recorded and withdrawn", async ({ page, dashboard }) => {
    await openNewRun(page, join(dashboard.scratch, "consent"), REQUEST);
    const notice = page.getByText("FRAME 1 needs your consent");
    await expect(notice).toBeVisible();
    await page.getByLabel("Keep the model out").check();
    await expect(notice).toBeHidden();
    await expect(page.getByRole("radio", { name: "Built-in coder" })).toBeDisabled();
    await expectUsable(page);
    await page.getByLabel("Keep the model out").uncheck();
    await button(page, "Give consent").click();
    await expectAccessible(page);
    await button(page, "I consent").click();
    await expect(notice).toBeHidden();

    await page.goto("/settings");
    const row = page.getByRole("listitem", { name: "FRAME 1" });
    await expect(row).toContainText("consented just now");
    await button(page, "Withdraw").click();
    await expect(button(page, "Give consent")).toBeVisible();
    await button(page, "Mark public").click();
    await page.getByRole("dialog").getByRole("button", { name: "Mark public" }).click();
    await expect(row).toContainText("may go to any model");

    await page.goto("/standards");
    await button(page, "Upload").first().click();
    const buffer = Buffer.from("# Open\n\n## 1 Door\n\nRule 1-1: A door shall open.\n");
    await page.getByLabel("File", { exact: true }).setInputFiles({ name: "open.md", mimeType: "text/plain", buffer });
    await page.getByLabel("This standard is public").check();
    await page.getByRole("dialog").getByRole("button", { name: "Upload" }).click();
    await expect(page.getByRole("link", { name: "Public", exact: true })).toBeVisible();
  });
});
