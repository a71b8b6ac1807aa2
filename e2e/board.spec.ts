import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible, expectFitsPhone } from "./support/accessibility";
import { git, writeFiles } from "./support/repository";
import type { Dashboard } from "./support/server";
import { expect, test } from "./support/test";

const MISSION = "tern-upgrade-01KTERN2";

const region = (within: Page | Locator, name: string): Locator => within.getByRole("region", { name, exact: true });
const group = (within: Page | Locator, name: string): Locator => within.getByRole("group", { name, exact: true });
const button = (within: Page | Locator, name: string): Locator => within.getByRole("button", { name, exact: true });
const card = (page: Page, lane: string, id: string): Locator =>
  group(page, lane).getByRole("button", { name: new RegExp(`^${id}`) });

/** Opens a fresh copy of the example, and gives its repository. */
async function openExample(page: Page): Promise<string> {
  await page.goto("/examples");
  await button(page, "Open a fresh board").click();
  await page.waitForURL(/\/board\?/);
  const projectId = new URL(page.url()).pathname.split("/")[2];
  const response = await page.request.post("/api/trpc/boards.project", { data: { projectId } });
  return (await response.json()).result.data.path;
}

function move({ home }: Dashboard, repo: string, mission: string, ...args: string[]): void {
  execFileSync(process.execPath, ["bin/onus.mjs", "board", "move", ...args, "--repo", repo, "--mission", mission], {
    env: { PATH: process.env.PATH, ONUS_HOME: home } as never,
  });
}

async function expectOnBoard(page: Page, answer: string): Promise<void> {
  for (const mode of ["Query", "Advance"])
    await expect(region(page, mode).getByText(answer, { exact: true })).toBeVisible();
}

test("a rejection from outside changes both decisions, and a lost worktree is repaired", async ({
  page,
  context,
  dashboard,
}) => {
  const root = await openExample(page);
  await expectOnBoard(page, "review WP01");
  const loads: string[] = [];
  page.on("load", () => loads.push(page.url()));

  await card(page, "For review", "WP02").click();
  await button(page, "Move to In review").click();
  await button(page, "Move").click();
  await expect(card(page, "In review", "WP02")).toBeVisible();
  move(dashboard, root, MISSION, "WP02", "planned", "--reason", "The limit is wrong");

  await expectOnBoard(page, "implement WP02");
  await expect(card(page, "Planned", "WP02")).toBeVisible();
  await expect(page.getByText("The limit is wrong")).toBeVisible();

  git(root, "worktree", "remove", "--force", `.worktrees/${MISSION}-coord`);
  await expectOnBoard(page, "blocked");
  expect(loads).toEqual([]);
  const overview = await context.newPage();
  await overview.goto("/");
  await expect(overview.getByRole("link", { name: /^1 blocked mission/ })).toContainText("unmaterialized");
  await button(page, "Repair").click();
  await expectOnBoard(page, "implement WP02");
});

async function review(page: Page, id: string, lane: string, verdict: string): Promise<void> {
  await button(page, "Review").click();
  await expect(card(page, lane, id)).toContainText(verdict, { timeout: 30_000 });
}

async function handOver(page: Page, id: string): Promise<void> {
  for (const lane of ["Claimed", "In progress", "For review"]) {
    await button(page, `Move to ${lane}`).click();
    await button(page, "Move").click();
    await expect(card(page, lane, id)).toBeVisible();
  }
}

test("the example goes through rejection, mending, approval and acceptance", async ({ page }) => {
  test.slow();
  const root = await openExample(page);
  await card(page, "For review", "WP01").click();
  await review(page, "WP01", "Approved", "Verified and compliant");
  await card(page, "For review", "WP02").click();
  await expect(page.getByRole("list", { name: "Provisions" })).toHaveText("Rule 3.2-1");
  await review(page, "WP02", "Planned", "Not compliant");
  await expectOnBoard(page, "implement WP02");
  await expectAccessible(page);
  await expectFitsPhone(page);

  await page.getByRole("link", { name: "Its run" }).first().click();
  await expect(region(page, "Verdict")).toContainText(/not compliant/i);
  await page.getByRole("link", { name: "Open WP02 on the board" }).click();
  await expect(card(page, "Planned", "WP02")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByText("It sent the package back to planned.")).toBeVisible();

  const lane = join(root, `.worktrees/${MISSION}-lane-b`);
  await expect(page.getByText(relative(root, lane), { exact: true }).first()).toBeVisible();
  writeFiles(lane, { "src/limits.js": readFileSync(join(lane, "src/limits.js"), "utf8").replace("250", "240") });
  await handOver(page, "WP02");
  await review(page, "WP02", "Approved", "Verified and compliant");
  await card(page, "Planned", "WP03").click();
  await handOver(page, "WP03");
  await review(page, "WP03", "Approved", "Compliant");

  await expectOnBoard(page, "accept");
  await button(page, "Judge the merged tree").click();
  const merged = region(page, "The merged tree");
  await expect(merged).toContainText("Verified and compliant", { timeout: 30_000 });
  await expectAccessible(page);

  writeFiles(lane, { "src/later.js": "export {};\n" });
  await expect(card(page, "Approved", "WP02")).toContainText("Stale");
  await expect(merged).toContainText("It passed, but no longer counts. The source has changed.");
  await expect(card(page, "Approved", "WP01")).toContainText("Verified and compliant");
});
