import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { parse } from "jsonc-parser";
import { expectAccessible, expectFitsPhone } from "./support/accessibility";
import { git, makeRepository, writeFiles } from "./support/repository";
import { expect, test } from "./support/test";

const STANDARD = `# Beacon Protocol

## 1 Scope

A beacon announces itself. \`<img src=x onerror=alert(1)>\` is a legal name.

## 2 Frames

Rule 2-1: A sender shall append the sum of the payload bytes.

Rule 2-2: A relay shall forward a frame as Rule 3-1 lays down.

## 3 Relays

Rule 3-1: A relay shall keep the order of frames.

## 4 Limits

| Label | Requirement |
| --- | --- |
| Rule 4-1 | The hop limit shall be 7. |
`;
const WRONG_SUM = "export const sum = (bytes) => bytes.length;\n";
const GOOD_SUM = "export const sum = (bytes) => bytes.reduce((a, b) => a + b, 0);\n";
const REQUEST = "Make sum.js comply with Rule 2-1.";

const patchFrom = (before: string) => `--- a/sum.js\n+++ b/sum.js\n@@ -1 +1 @@\n-${before}+${GOOD_SUM}`;
const fileOf = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

let root: string;
let projectUrl: string;
const pinned = (label: string) => expect.stringMatching(new RegExp(`^${label}@\\w{12}$`));
const source = () => readFileSync(join(root, "onus.json"), "utf8");
const config = () => parse(source());

async function expectPresentable(page: Page): Promise<void> {
  await expectAccessible(page);
  await expectFitsPhone(page);
}

async function submit(page: Page, name: string): Promise<void> {
  await button(page.getByRole("dialog"), name).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function pick(page: Page, words: string, label: string): Promise<void> {
  await page.getByRole("combobox", { name: /^Provisions?$/ }).fill(words);
  await expect(page.getByRole("listbox")).toHaveAttribute("aria-busy", "false");
  await expect(page.getByRole("option", { selected: true }).filter({ hasText: label })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Chosen" })).toContainText(label);
}

async function openPart(page: Page, name: string): Promise<void> {
  const part = page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name });
  await part.click();
  await expect(part).toHaveAttribute("aria-current", "page");
}

/** The list says it in one row, whatever the Run screen shows. */
async function expectNewestRun(page: Page, ...words: string[]): Promise<void> {
  await page.waitForURL(/\/runs\/\w+/);
  await page.goto(projectUrl);
  for (const each of words) await expect(region(page, "Recent runs").getByRole("listitem").first()).toContainText(each);
}

test.describe.configure({ mode: "serial" });

test("an empty database says what to do first", async ({ page }) => {
  const screens = {
    "/": "Show that your code meets a standard",
    "/projects": "No projects yet",
    "/runs": "No runs yet",
    "/standards": "No standards yet",
    "/examples": "A sound fix",
  };
  for (const [path, words] of Object.entries(screens)) {
    await page.goto(path);
    await expect(page.getByText(words, { exact: true })).toBeVisible();
    await expectPresentable(page);
  }
});

test("a project is added by its path, and a wrong folder is refused", async ({ page, dashboard, allowRefusals }) => {
  allowRefusals();
  await page.goto("/");
  await button(page, "Add your own project").click();
  const dialog = page.getByRole("dialog");
  const add = async (path: string) => {
    await dialog.getByLabel("Folder").fill(path);
    await button(dialog, "Add project").click();
  };
  await add(writeFiles(join(dashboard.scratch, "plain"), { "a.txt": "a" }));
  await expect(dialog.getByRole("alert")).toContainText("is not a git repository");
  await add(makeRepository(join(dashboard.scratch, "misspelt"), { "onus.json": '{ "standrds": [] }' }));
  await expect(dialog.getByRole("alert")).toContainText(/standrds.*standards/);

  root = makeRepository(join(dashboard.scratch, "beacon"), {
    "onus.json": "// Ours\n{}\n",
    "package.json": '{ "type": "module" }\n',
    "sum.js": WRONG_SUM,
    "checks/sum.js": 'import { sum } from "../sum.js";\nprocess.exit(sum([2, 3]) === 5 ? 0 : 1);\n',
  });
  await add(root);
  await expect(page.getByRole("heading", { name: "beacon", level: 1 })).toBeVisible();
  projectUrl = page.url();
  await expectPresentable(page);
  await page.goto("/projects");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(1);
});

test("a standard is uploaded, and one with no provisions is refused", async ({ page, allowRefusals }) => {
  allowRefusals();
  await page.goto("/standards");
  await button(page, "Upload a standard").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("File").setInputFiles(fileOf("notes.md", "# Notes\n\nBeacons are pleasant.\n"));
  await button(dialog, "Upload").click();
  await expect(dialog.getByRole("alert")).toContainText("notes.md has no normative provisions");
  await expectPresentable(page);

  await dialog.getByLabel("File").setInputFiles(fileOf("beacon.md", STANDARD));
  await button(dialog, "Upload").click();
  await expect(page.getByRole("heading", { name: /^BEACON/ })).toBeVisible();
  await expect(page.getByRole("tabpanel")).toContainText(/Provisions\s*4/);
  await expectPresentable(page);
  await page.goto("/standards");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/BEACON.*4 provisions/]);
  await expectPresentable(page);
});

test("a standard is read and searched, and each provision has a link", async ({ page }) => {
  await page.goto("/standards/view?id=BEACON&revision=1");
  const text = page.getByRole("article");
  const card = page.getByRole("complementary", { name: "Provision" });
  await expect(text).toContainText("<img src=x onerror=alert(1)>");
  await text.getByRole("link", { name: /forward a frame/ }).click();
  await card.getByRole("link", { name: "Rule 3-1" }).click();
  await expect(card).toContainText("keep the order of frames");
  await page.reload();
  await expect(text.locator("[aria-current]")).toContainText("keep the order of frames");
  await expectPresentable(page);

  await page.getByRole("searchbox").fill("hop");
  await expect(page.getByRole("tabpanel").getByRole("listitem")).toHaveText([/Rule 4-1/]);
  await expectPresentable(page);
  await page.getByRole("link", { name: "Rule 4-1" }).click();
  await expect(card).toContainText("The hop limit shall be 7.");
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("hop");
});

test("the forms bind a standard, commands, a declaration and a check", async ({ page }) => {
  await page.goto(projectUrl);
  await button(page, "Bind a standard").click();
  await submit(page, "Bind");
  await expect(region(page, "Next step")).toContainText("Say what applies");
  await page.getByRole("navigation", { name: "Project" }).getByRole("link", { name: "Settings" }).click();
  await expect(region(page, "Standards")).toContainText("Beacon Protocol");

  await button(page, "Edit the commands").click();
  await page.getByRole("textbox", { name: "Test commands" }).fill("node sum.js");
  await submit(page, "Save");

  await openPart(page, "Declarations");
  await button(page, "Declare").click();
  await pick(page, "forward", "Rule 2-2");
  await page.getByRole("radio", { name: "Not applicable" }).check();
  await page.getByLabel("Reason").fill("never a relay");
  await expectPresentable(page);
  await submit(page, "Save");

  await openPart(page, "Checks");
  await button(page, "Bind a check").click();
  await page.getByRole("combobox").click();
  await expect(page.getByRole("option")).toHaveCount(4);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await pick(page, "Rule 2-1", "Rule 2-1");
  // A click beside the form must not lose the pick.
  await page.mouse.click(2, 2);
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("sum");
  await page.getByRole("textbox", { name: "Command" }).fill("node checks/sum.js");
  await page.getByLabel("Inputs").fill("checks/sum.js");
  await page.getByRole("radio", { name: "Proves a violation" }).check();
  await submit(page, "Save");

  expect(source()).toMatch(/^\/\/ Ours\n/);
  expect(config()).toEqual({
    standards: [{ id: "BEACON", revision: "1", path: "standards/BEACON-1/beacon.md" }],
    build_commands: [],
    test_commands: ["node sum.js"],
    normative_applicability: [
      { standard: "BEACON", provision: pinned("Rule 2-2"), applicability: "NOT_APPLICABLE", reason: "never a relay" },
    ],
    normative_checks: [
      {
        id: "sum",
        standard: "BEACON",
        provisions: [pinned("Rule 2-1")],
        command: "node checks/sum.js",
        inputs: ["checks/sum.js"],
        evidence: { semantics: "PASS_AND_FAIL_DECISIVE" },
      },
    ],
  });
  await expectPresentable(page);
});

test("Verify judges the tree as it stands", async ({ page }) => {
  await page.goto(projectUrl);
  await button(region(page, "Next step"), "Verify now").click();
  await button(page.getByRole("dialog"), "Verify").click();
  await expectNewestRun(page, "Verify the tree against BEACON 1", "Not compliant");
  await expect(region(page, "Next step")).toContainText("Mend 1 violation");
  await expect(region(page, "After that")).toContainText("onus init --ci github");
  await expectPresentable(page);
  await region(page, "BEACON 1").getByRole("link", { name: "1 violated", exact: true }).click();
  await expect(region(page, "Provisions").getByRole("listitem")).toHaveText([/Rule 2-1/]);
});

test("a patch run starts, and a patch that does not apply is refused", async ({ page, allowRefusals }) => {
  allowRefusals();
  await page.goto(projectUrl);
  await page.getByRole("link", { name: "New run" }).click();
  await page.getByLabel("Request", { exact: true }).fill(REQUEST);
  await expect(region(page, "How Onus reads it")).toContainText("Change under a standard");
  await expect(page.getByRole("group", { name: "Named by the request" })).toContainText("append the sum");

  await expect(page.getByRole("radio", { name: "Built-in coder It needs a model" })).toBeDisabled();
  await page.getByRole("radio", { name: "Pasted patch" }).check();
  await page.getByLabel("Diff").fill(patchFrom("a line that is not there\n"));
  await button(page, "Start run").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/The patch does not apply.*sum\.js/);
  await expectPresentable(page);

  await page.getByRole("radio", { name: "Patch file" }).check();
  await page.getByLabel("File", { exact: true }).setInputFiles(fileOf("fix.patch", patchFrom(WRONG_SUM)));
  await button(page, "Start run").click();
  await expectNewestRun(page, REQUEST, "fix.patch", "Verified and compliant");
  await expect(region(page, "Recent runs").getByRole("listitem")).toHaveCount(2);
  expect(readFileSync(join(root, "sum.js"), "utf8")).toBe(WRONG_SUM);

  for (const path of ["/", "/projects", "/runs"]) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText("Verified and compliant");
    await expectPresentable(page);
  }
});

test("a branch is judged by its name", async ({ page }) => {
  git(root, "switch", "-c", "mend-sum");
  writeFiles(root, { "sum.js": GOOD_SUM });
  git(root, "commit", "-m", "Mend the sum", "sum.js");
  git(root, "switch", "main");
  await page.goto(`${projectUrl}/new-run?${new URLSearchParams({ request: REQUEST })}`);
  await page.getByRole("radio", { name: "Git ref" }).check();
  await page.getByLabel("Branch, tag or commit").fill("mend-sum");
  await page.keyboard.press("Control+Enter");
  await expectNewestRun(page, "mend-sum", "Verified and compliant");
});

test("a link opens its form filled in", async ({ page }) => {
  await page.goto(`${projectUrl}?declare=Rule+2-2&standard=BEACON`);
  await expect(page.getByLabel("Reason")).toHaveValue("never a relay");

  await page.goto(`${projectUrl}?symbol=Rule+4-1&standard=BEACON`);
  await page.getByRole("textbox", { name: "Symbol" }).fill("MAX_HOPS");
  await expectPresentable(page);
  await submit(page, "Save");
  await expect(page).toHaveURL(projectUrl);
  expect(config().normative_symbols).toEqual([
    { standard: "BEACON", provision: pinned("Rule 4-1"), symbol: "MAX_HOPS" },
  ]);

  await page.goto(`${projectUrl}?check=Rule+3-1&standard=BEACON`);
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("suite");
  await page.getByRole("textbox", { name: "Command" }).fill("npm test");
  await page.getByLabel("Time limit").fill("90");
  await page.getByLabel("Judge by named tests").check();
  await page.getByLabel("Report file").fill("out.xml");
  await page.getByLabel("Test names").fill("keeps order");
  await page.getByLabel("Enabled").uncheck();
  await expectPresentable(page);
  await submit(page, "Save");
  expect(config().normative_checks[1]).toEqual({
    id: "suite",
    standard: "BEACON",
    provisions: [pinned("Rule 3-1")],
    command: "npm test",
    timeout_s: 90,
    junit: { report: "out.xml", tests: ["keeps order"] },
    enabled: false,
  });
});

test("switching revision relabels an entry whose provision has moved", async ({ page }) => {
  await page.goto(`${projectUrl}/settings`);
  await button(page, "Switch revision").click();
  await button(page, "Upload another").click();
  await page.getByLabel("File").setInputFiles(fileOf("beacon.md", STANDARD.replace("Rule 4-1", "Rule 4-2")));
  await page.getByRole("textbox", { name: "Revision" }).fill("2");
  await button(page, "Upload").click();
  await submit(page, "Switch revision");
  await openPart(page, "Symbols");
  await expect(region(page, "Symbols")).toContainText("Rule 4-2");
  await expect(page.getByRole("main")).not.toContainText("@");

  await button(page, "Remove the symbol of Rule 4-2").click();
  await submit(page, "Remove");
  await openPart(page, "General");
  await button(page, "Unbind BEACON 2").click();
  await submit(page, "Unbind");
  await openPart(page, "Checks");
  await expect(region(page, "Checks")).toContainText("the project binds no standard");
  expect(config()).toMatchObject({ standards: [], normative_symbols: [] });
});

test("an edit does not overwrite a change made meanwhile", async ({ page, allowRefusals }) => {
  allowRefusals();
  await page.goto(`${projectUrl}/settings?part=checks`);
  await button(page, "Edit the check sum").click();
  const edited = source().replace("node checks/sum.js", "node checks/other.js");
  writeFiles(root, { "onus.json": edited });
  await button(page, "Save").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("onus.json changed since this page read it");
  expect(source()).toBe(edited);
});

test("an invalid onus.json and a missing folder are explained", async ({ page }) => {
  const sound = source();
  const alert = page.getByRole("main").getByRole("alert");
  writeFiles(root, { "onus.json": '{\n  "standards": [\n' });
  await page.goto(projectUrl);
  await expect(alert).toContainText(/onus\.json.*not valid JSON/);
  await expectPresentable(page);
  writeFiles(root, { "onus.json": sound });
  await button(page, "Read it again").click();
  await expect(region(page, "Next step")).toContainText("Bind a standard");

  renameSync(root, `${root}-moved`);
  await page.goto(`${projectUrl}/new-run`);
  await expect(alert).toContainText(`The folder ${root} does not exist.`);
});

test("a removed project leaves the list, and its runs stay", async ({ page }) => {
  await page.goto(`${projectUrl}/settings`);
  await button(page, "Remove project").click();
  await submit(page, "Remove project");
  await expect(page.getByText("No projects yet")).toBeVisible();
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(3);
});
