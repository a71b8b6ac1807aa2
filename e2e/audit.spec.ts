import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible, expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { git, makeRepository, writeFiles } from "./support/repository";
import { expect, test } from "./support/test";

const markup = (name: string): string => `<img src=x alt=${name} onerror=alert(1)>`;
const CONTROLS = "\u001b[31m\u0007";

const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
const button = (within: Page | Locator, name: string): Locator => within.getByRole("button", { name });

async function expectText(within: Locator, ...names: string[]): Promise<void> {
  for (const name of names) await expect(within).toContainText(markup(name));
  await expect(within.page().locator("img[src=x]")).toHaveCount(0);
  expect(await within.textContent(), "control characters are spelled out").not.toMatch(/(?![\n\t])\p{Cc}/u);
}

async function remark(page: Page, opener: Locator, text: string, submit: string): Promise<void> {
  await opener.click();
  const form = page.getByRole("dialog").filter({ has: page.getByRole("textbox") });
  await form.getByRole("textbox").fill(text);
  await button(form, submit).click();
  await expect(form).toHaveCount(0);
}

test("a stranger reviews, exports and compares runs", async ({ page, dashboard, context }) => {
  const root = makeRepository(join(dashboard.scratch, "frame"), {
    "frame.txt": `1 Header\n\nRule 1-1: The version field shall be 5.\n\nRule 1-2: A node shall send ${markup("provision")}\u0007 first.\n`,
    "onus.json": JSON.stringify({
      standards: [{ id: "FRAME", revision: "1", path: "frame.txt" }],
      test_commands: ["node header.js"],
      normative_checks: [{ id: "send", provisions: ["Rule 1-2"], command: "node test/send.js" }],
    }),
    "header.js": "const version = 3;\nconsole.log(version);\n",
    "send.js": 'exports.send = () => "hello";\n',
    "test/send.js": `console.log(${JSON.stringify(markup("output") + CONTROLS)});
require("node:assert").equal(require("../send.js").send(), "hello");
`,
  });
  const projectId = await create(page, "projects.add", { path: root });
  const start = (version: number): Promise<string> => {
    writeFiles(root, {
      "header.js": `const version = ${version};\nconsole.log(version);\n// ghp_${"a1".repeat(18)}\n`,
    });
    const base64 = Buffer.from(git(root, "diff")).toString("base64");
    git(root, "checkout", "header.js");
    const request = `Make header.js comply with Rule 1-1 and Rule 1-2. ${markup("request")}${CONTROLS}`;
    return create(page, "runs.start", { projectId, request, change: { kind: "patch", name: "p.patch", base64 } });
  };
  const verdict = region(page, "Verdict").getByRole("heading");
  const good = await start(5);
  await page.goto(`/runs/${good}`);
  await expect(region(page, "Reviewers")).toContainText("Nobody has reviewed");
  const bad = await start(4);
  await page.goto(`/runs/${bad}`);
  await expect(verdict).toHaveText("Not compliant");
  const main = page.getByRole("main");

  await test.step("a constraint's story, and a note on it", async () => {
    await button(region(page, "Constraints"), "Rule 1-2").click();
    const story = region(page, "Its story");
    await expect(story).toContainText(/retrieved Rule 1-2.*was cited.*appl.*entered the set.*The check send.*C2, Rule/);
    await remark(page, button(story, "Add a note"), markup("note") + CONTROLS, "Add the note");
    await page.getByRole("dialog").locator("summary").last().click();
    await expectText(page.getByRole("dialog"), "provision", "output", "note");
    await expectUsable(page);
    await story.getByRole("listitem").filter({ hasText: "The check send, bound" }).getByRole("link").click();
  });

  await test.step("a link opens on its event", async () => {
    const event = main.locator("li[aria-current=true]");
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await button(event, "Copy link").click();
    await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
    await expect(button(event, "The check send, bound")).toBeInViewport();
    await remark(page, button(event, "Add a note"), "Read the output.", "Add the note");
    await expect(event).toContainText("Read the output.");
    await expectText(main, "request", "output", "note");
    await expectUsable(page);
    await page.getByLabel("Pass", { exact: true }).selectOption("EVIDENCE");
    await page.getByLabel("Epoch", { exact: true }).selectOption("1");
    await page.getByLabel("Kind", { exact: true }).selectOption("constraint.judged");
    await expect(page.getByText("Showing 2 of 2 events")).toBeVisible();
  });

  await test.step("a sign-off and an objection leave the verdict", async () => {
    const reviewers = region(page, "Reviewers");
    await remark(page, button(reviewers, "Sign off"), "", "Sign off");
    await remark(page, button(reviewers, "Object"), "The check is too weak.", "Object");
    await expect(reviewers).toContainText(/Signed off.*Objection.*too weak/);
    await page.goto(`${page.url().split("?")[0]}?tab=audit&q=too+weak`);
    await expect(region(page, "Matching remarks")).toContainText("The check is too weak.");
    await expect(verdict).toHaveText("Not compliant");
  });

  await test.step("an export opens, and an altered one names its fault", async () => {
    const download = async (name: string): Promise<string> => {
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
      return file.path();
    };
    const file = await download("Download export");
    expect(readFileSync(await download("Download attestation"), "utf8")).toContain("application/vnd.in-toto+json");
    await page.goto("/settings");
    const key = await page.getByRole("group", { name: "The key in PEM form" }).innerText();

    await page.goto("/audit/open");
    const result = region(page, "Result");
    await page.getByLabel("Export", { exact: true }).setInputFiles(file);
    await button(page, "Verify and open").click();
    await expect(result).toContainText(
      /The export is valid.*1 diff holds a secret.*No key to trust was given.*Not compliant.*1 tested/,
    );
    await page.getByLabel("Key to trust").fill(key);
    await button(page, "Verify and open").click();
    await expect(result).toContainText("(the trusted key)");
    await button(page, "The check send, bound").click();
    await expectText(main, "request", "output", "note");
    await expectUsable(page);

    const altered = join(dashboard.scratch, "altered.jsonl");
    const text = readFileSync(file, "utf8").replace("Make header.js", "Make other.js");
    writeFileSync(altered, text + "\n".repeat(4_000_000));
    await page.getByLabel("Export", { exact: true }).setInputFiles(altered);
    await button(page, "Verify and open").click();
    await expect(result).toContainText("not valid: event 1 is the first at fault");
  });

  await test.step("two runs compare", async () => {
    await page.goto(`/runs/${bad}`);
    await page.getByRole("link", { name: "Compare" }).click();
    await page.getByLabel("Run B").selectOption(good);
    await expect(page.getByRole("listitem", { name: "Rule 1-1" })).toContainText(
      /Better in B.*Violated.*Satisfied.*Read/,
    );
    await expect(region(page, "Changes")).toContainText(/version = 4.*version = 5/);
    await expectText(main, "request", "provision");
    await expectUsable(page);
  });

  await test.step("the trail across runs has edits and reviews", async () => {
    const project = await page.request.post("/api/trpc/projects.get", { data: { id: projectId } });
    const { version } = (await project.json()).result.data.settings;
    const edit = { action: "commands", build: null, test: ["make check"] };
    await expect(await page.request.post("/api/trpc/projects.edit", { data: { projectId, version, edit } })).toBeOK();
    await page.goto("/audit");
    await expect(main).toContainText(/Before\s*node header.js\s*After\s*make check/);
    await expect(button(page, "signed off the verdict NOT COMPLIANT")).toBeVisible();
    await expectText(main, "request", "note");
    await expectAccessible(page);
  });
});

test("a commit is judged and compared with its project, whose statuses colour the standard", async ({
  page,
  dashboard,
}) => {
  const root = makeRepository(join(dashboard.scratch, "wire"), {
    "wire.txt": "1 Header\n\nRule 1-1: The version field shall be 5.\n\nRule 1-2: A node shall send a greeting.\n",
    "onus.json": JSON.stringify({
      standards: [{ id: "WIRE", revision: "1", path: "wire.txt" }],
      normative_symbols: [{ provision: "Rule 1-1", symbol: "version" }],
    }),
    "header.js": "const version = 3;\nconsole.log(version);\n",
  });
  const projectId = await create(page, "projects.add", { path: root });
  const row = page.getByRole("listitem", { name: "Rule 1-1" });
  writeFiles(root, { "header.js": "const version = 5;\nconsole.log(version);\n" });
  await page.goto(`/runs/${await create(page, "runs.verify", { projectId })}`);
  await expect(page.getByRole("main")).toContainText("Judged against");
  await page.goto(`/runs/compare?a=project:${projectId}`);
  await page.getByPlaceholder("Or type a branch").fill("HEAD");
  await page.keyboard.press("Enter");
  await expect(row).toContainText("Needs judging");
  await button(page, "Judge this commit").click();
  await expect(row).toContainText(/Worse in B.*Satisfied.*Violated/);
  await button(page, "Swap sides").click();
  await button(page, "Better in B 1").click();
  await expect(region(page, "Provisions").getByRole("listitem")).toHaveCount(1);
  await expectUsable(page);

  await row.getByRole("link", { name: "Rule 1-1", exact: true }).click();
  await page.getByLabel("Colour by a project").selectOption(projectId);
  const text = page.getByRole("article", { name: "Text" });
  await expect(text.getByRole("link", { name: "Satisfied: Rule 1-1" })).toBeVisible();
  await text.getByRole("link", { name: "A node shall send" }).click();
  await expect(page.getByRole("link", { name: "Open in wire" })).toBeVisible();
  await expectUsable(page);
  git(root, "checkout", "header.js");
  await page.reload();
  await expect(text.getByRole("link", { name: "Stale: Rule 1-1" })).toHaveAttribute("href", /\/provision\?/);
  await expect(page.getByRole("navigation", { name: "Outline" })).toContainText("1 stale");
  await expect(text.locator(".bg-good-soft")).toHaveCount(0);
});
