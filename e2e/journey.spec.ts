import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible, expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { git, makeRepository, writeFiles } from "./support/repository";
import { expect, test } from "./support/test";

const verdict = (page: Page): Locator => page.getByRole("region", { name: "Verdict" });
const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
const button = (page: Page, name: string | RegExp): Locator => page.getByRole("button", { name });

async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name }).click();
  await expect(page).toHaveURL(new RegExp(`tab=${name.toLowerCase()}`));
}

/** A project whose standard has five sections of eight rules. */
function makeProject(root: string, settings: object = {}): string {
  const sections = [1, 2, 3, 4, 5].map((section) => {
    const rules = [1, 2, 3, 4, 5, 6, 7, 8].map(
      (rule) => `Rule ${section}-${rule}: The part ${section}${rule} shall be tidy.`,
    );
    return [`## ${section} Part ${section}`, ...rules].join("\n\n");
  });
  return makeRepository(root, {
    "spec.md": ["# Wide", ...sections].join("\n\n"),
    "onus.json": JSON.stringify({ standards: [{ id: "WIDE", revision: "1", path: "spec.md" }], ...settings }),
  });
}

async function startRun(page: Page, path: string, request: string): Promise<void> {
  const projectId = await create(page, "projects.add", { path });
  await page.goto(`/runs/${await create(page, "runs.start", { projectId, request, change: { kind: "none" } })}`);
}

test("from an empty database to a verdict, its evidence and its trail", async ({ page, context }) => {
  await page.goto("/audit");
  await expect(page.getByText("Nothing is on record")).toBeVisible();
  await page.goto("/settings");
  await expect(region(page, "Model")).toContainText("No model is configured");
  await page.goto("/");
  await button(page, "Run an example").click();

  await test.step("the first example's story", async () => {
    await expect(verdict(page).getByRole("heading")).toHaveText("Compliance not demonstrated");
    await expect(region(page, "Constraints")).toContainText("follows 255 with 256");
    await button(page, "Next: The test, mended").click();
    await button(page, "Next: The gate stops a pull request").click();
    await expect(page.getByRole("tabpanel")).toContainText("Broken");
    await expect(page.getByRole("complementary", { name: "The example's story" })).toContainText("Step 3 of 3");
    await page.goto("/examples");
    await button(page, "Run: A sound fix").click();
  });

  await test.step("the verdict and its constraints", async () => {
    await expect(verdict(page).getByRole("heading")).toHaveText("Verified and compliant");
    await expect(verdict(page)).toContainText("7 of 7 satisfied");
    await expect(verdict(page)).toContainText("Not applied");
    const rule = region(page, "Constraints").getByRole("listitem", { name: "Rule 3.2-1" });
    await expect(rule).toContainText("The max payload shall not exceed 240.");
    await expect(rule).toContainText("export const MAX_PAYLOAD = 240;");
    await region(page, "Implementation evidence").locator("summary", { hasText: "node --test" }).click();
    await expect(page.getByRole("group", { name: "Output of node --test" })).toContainText("fail 0");
    await expectUsable(page);
  });

  await test.step("the packet", async () => {
    await openTab(page, "Packet");
    await expect(region(page, "Retrieved candidates").getByRole("listitem")).toHaveCount(2);
    await expect(region(page, "Coverage set").getByRole("listitem")).toHaveCount(8);
    await expect(region(page, "Active constraint set").getByRole("listitem")).toHaveCount(7);
    await expect(region(page, "Excluded")).toContainText("the station is never a relay");
    await expectUsable(page);
  });

  await test.step("the closure graph", async () => {
    await openTab(page, "Closure");
    for (const relation of ["Same normative list", "Same table", "Explicit reference"])
      await expect(region(page, "Structural closure").getByText(relation)).toBeVisible();
    await expectUsable(page);
    await button(page, "Rule 5.1-1 Satisfied").click();
    await page.reload();
    await expect(page.getByRole("dialog", { name: "Rule 5.1-1" })).toContainText("Rule 3.1-3 refers to it");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await button(page, /^Table$/).click();
    await expect(page.getByRole("row", { name: /^Rule 3\.2-2/ })).toContainText("Same table");
    await expectUsable(page);
  });

  await test.step("the diff, downloaded and applied", async () => {
    await openTab(page, "Change");
    await expect(region(page, "Diff")).toContainText("MAX_PAYLOAD = 255");
    await expectUsable(page);
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download patch" }).click();
    const patch = await (await download).path();
    await expect(button(page, "Apply to checkout")).toBeVisible();
    await verdict(page).getByRole("button", { name: "Apply the change" }).click();
    const checkout = await page.getByRole("dialog").locator("code").innerText();
    git(checkout, "apply", "--check", patch);
    await button(page, "Apply to 2 files").click();
    await expect(verdict(page)).toContainText("Current");
    await expect(verdict(page)).toContainText("Your checkout has the change");
    await expect(page.getByText("Applied to weather-station")).toBeVisible();

    git(checkout, "apply", "--reverse", patch);
    await page.reload();
    await expect(verdict(page)).toContainText("Not applied");
    await expect(page.getByText("This change is no longer in weather-station")).toBeVisible();
    await expect(page.getByText("Applied to weather-station")).toHaveCount(0);
    writeFiles(checkout, { "src/meanwhile.js": "export {};\n" });
    await button(page, "Apply again").click();
    await expect(page.getByRole("dialog")).toContainText("This result is stale");
    await button(page, "Apply to 2 files").click();
    await expect(page.getByText("Applied to weather-station")).toBeVisible();
    rmSync(join(checkout, "src/meanwhile.js"));
    await page.reload();
    await expect(verdict(page)).toContainText("Current");
    expect(readFileSync(join(checkout, "src/limits.js"), "utf8")).toContain("MAX_PAYLOAD = 240");
    writeFiles(checkout, { "src/later.js": "export {};\n" });
    await page.reload();
    await expect(page.getByText("This result is stale")).toBeVisible();
  });

  await test.step("the report", async () => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await openTab(page, "Report");
    await button(page, "Copy report").click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(/^MIXED VERDICT: VERIFIED \+ COMPLIANT/);
    await expectUsable(page);
  });

  await test.step("the audit trail", async () => {
    await openTab(page, "Audit");
    await expect(page.getByText("Chain intact and sealed")).toBeVisible();
    await expect(page.getByRole("heading", { name: "Evidence · epoch 1" })).toBeVisible();
    await expectUsable(page);
    await page.getByLabel("Search events").fill("verdict.reached");
    await expect(page.getByText("Showing 1 of 1 event")).toBeVisible();
    await button(page, "The verdict is").click();
    await expect(page.getByRole("group", { name: "as JSON" })).toContainText('"verdict": "VERIFIED + COMPLIANT"');

    await page.goto("/audit");
    for (const sentence of [
      "The project weather-station was added",
      "The verdict is",
      "was applied to weather-station",
    ])
      await expect(button(page, sentence).first()).toBeVisible();
    await expectUsable(page);
  });
});

test("a live run shows its stages, and can be cancelled and repeated", async ({ page, dashboard }) => {
  const normative_checks = [
    { id: "slow", provisions: ["Rule 1-1"], command: 'node -e "setTimeout(() => {}, 120000)"' },
  ];
  await startRun(
    page,
    makeProject(join(dashboard.scratch, "slow"), { normative_checks }),
    "Make it comply with Rule 1-1.",
  );
  const stages = page.getByRole("list", { name: "Stages" });
  await expect(stages.locator("[aria-current=step]")).toContainText("Evidence");
  await expect(stages.getByRole("listitem").last()).toContainText("Waiting");
  await expectAccessible(page);
  await button(page, "Cancel run").click();
  await expect(verdict(page).getByRole("heading")).toHaveText("Cancelled");
  await expect(stages.getByRole("listitem").last()).toContainText("Stopped here");

  const cancelled = page.url();
  await button(page, "Run again").click();
  await expect(page).not.toHaveURL(cancelled);
  await button(page, "Cancel run").click();
  await expect(verdict(page).getByRole("heading")).toHaveText("Cancelled");
});

test("forty provisions stay legible, and each undecided one has a next step", async ({ page, dashboard }) => {
  await startRun(
    page,
    makeProject(join(dashboard.scratch, "wide")),
    "Make it comply with Rule 1-1, Rule 2-1, Rule 3-1, section 4 and section 5.",
  );
  await expect(verdict(page).getByRole("heading")).toHaveText("Compliance not demonstrated");
  const sibling = page.getByRole("listitem", { name: "Rule 1-2" });
  await expect(sibling.getByRole("link", { name: "Declare applicability" })).toHaveAttribute(
    "href",
    /declare=Rule\+1-2/,
  );
  // The gaps in what applies are not buried among what nobody has declared.
  await button(page, "Show the findings").click();
  await expect(region(page, "Constraints").getByRole("listitem")).toHaveCount(19);
  await button(page, "Unresolved 21").click();
  await expect(sibling).toBeVisible();

  await openTab(page, "Closure");
  const tiles = region(page, "Structural closure").getByRole("button", { name: /^Rule/ });
  await expect(tiles).toHaveCount(40);
  const boxes = await tiles.evaluateAll((all) => all.map((tile) => tile.getBoundingClientRect().toJSON() as DOMRect));
  for (const a of boxes) {
    expect(a.width).toBeGreaterThan(200);
    expect(a.right).toBeLessThan(1440);
    expect(boxes.filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).toEqual([
      a,
    ]);
  }

  await page.setViewportSize({ width: 1024, height: 768 });
  const edge = async (): Promise<number> =>
    Math.max(...(await tiles.evaluateAll((all) => all.map((tile) => tile.getBoundingClientRect().right))));
  const panel = (await region(page, "Structural closure").boundingBox())!;
  await expect.poll(edge).toBeLessThan(panel.x + panel.width);
  await expect(tiles).toHaveCount(40);
});

test("a long request is edited with its patch, and starts once however it is sent", async ({ page, dashboard }) => {
  const path = makeProject(join(dashboard.scratch, "edited"));
  const projectId = await create(page, "projects.add", { path });
  const request = `Make it comply with Rule 1-1.${" Be tidy, é.".repeat(1200)}`;
  const diff = "--- /dev/null\n+++ b/new.txt\n@@ -0,0 +1 @@\n+new\n";
  const change = { kind: "patch", name: "tidy.patch", base64: btoa(diff) };
  await page.goto(`/runs/${await create(page, "runs.start", { projectId, request, change })}`);
  await verdict(page).getByRole("button", { name: "Show the findings" }).click();
  await expect(region(page, "Constraints")).toBeInViewport();
  await page.getByRole("link", { name: "Edit request" }).click();
  await page.waitForURL(/new-run/);
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Request" })).toHaveValue(request);
  await expect(page.getByRole("radio", { name: "The same patch" })).toBeChecked();

  // The server gets the first try, and the browser an answer that it cannot read.
  await page.route("**/runs.start", (route) => route.fetch().then(() => route.fulfill({ body: "" })), { times: 1 });
  await button(page, "Start run").click();
  await expect(page.getByText("did not answer")).toBeVisible();
  await button(page, "Start run").dblclick();
  await expect(page.getByText("the patch tidy.patch")).toBeVisible();
  const runs = async (): Promise<unknown[]> =>
    (await (await page.request.post("/api/trpc/runs.list", { data: { projectId } })).json()).result.data.runs;
  expect(await runs()).toHaveLength(2);

  const second = page.url();
  await button(page, "Run again").evaluate((element: HTMLElement) => [element.click(), element.click()]);
  await expect(page).not.toHaveURL(second);
  expect(await runs()).toHaveLength(3);
});

test("a run with a regression is green nowhere", async ({ page }) => {
  const id = await create(page, "examples.run", { name: "harbour-gateway", scenario: "regression" });
  const expectNoGreen = async (within: Locator): Promise<void> => {
    await expect(within).toContainText("1 regression");
    await expect(within.locator(".text-good").filter({ hasText: /compliant/i })).toHaveCount(0);
  };
  await page.goto(`/runs/${id}`);
  await expectNoGreen(verdict(page));

  await page.goto(`/runs/compare?a=${id}&b=${id}`);
  await expectNoGreen(page.getByRole("main"));
  await expect(page.getByRole("listitem").filter({ hasText: "Rule 6.1-2" })).toContainText("Violated");

  await page.goto("/audit");
  await expectNoGreen(button(page, "The verdict is").first());

  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill(id);
  await expectNoGreen(page.getByRole("option").filter({ hasText: id }));

  const buffer = await (await page.request.get(`/api/runs/${id}/export`)).body();
  await page.goto("/audit/open");
  await page.locator("input[type=file]").setInputFiles({ name: "run.jsonl", mimeType: "text/plain", buffer });
  await button(page, "Verify and open").click();
  await expectNoGreen(region(page, "Result"));
  await expectNoGreen(button(page, "The verdict is"));
});

test("what falls short of a verdict is said beside it", async ({ page, allowRefusals }) => {
  const scenarios = {
    "large-table": "18 provisions, over the limit of 16",
    regression: "Rule 6.1-2 is violated",
    question: "What the standard says",
    "plain-change": "Verified, compliance not judged",
  };
  for (const [scenario, words] of Object.entries(scenarios)) {
    await page.goto(`/runs/${await create(page, "examples.run", { name: "harbour-gateway", scenario })}?tab=closure`);
    await expect(button(page, "Run again")).toBeVisible();
    await expect(page.getByText(words).first()).toBeVisible();
    await expectUsable(page);
  }
  allowRefusals();
  await page.goto("/runs/none");
  await expect(page.getByText("There is no run none.")).toBeVisible();
});
