import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible, expectFitsPhone } from "./support/accessibility";
import { git, writeFiles } from "./support/repository";
import type { Dashboard } from "./support/server";
import { expect, test } from "./support/test";

const MISSION = "tern-upgrade-01KTERN2";
const TOPOLOGIES = ["single_branch", "coord", "lanes_with_coord", "lanes"];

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

async function expectInLab(page: Page, answer: string, topologies = TOPOLOGIES): Promise<void> {
  for (const topology of topologies)
    for (const mode of ["Query", "Advance"])
      await expect(group(region(page, topology), mode)).toHaveText(mode + answer);
}

test("a rejection from outside changes both decisions, on the board and on all four topologies", async ({
  page,
  context,
  dashboard,
}) => {
  const root = await openExample(page);
  await expectOnBoard(page, "review WP01");
  const lab = await context.newPage();
  await lab.goto((await page.getByRole("link", { name: "On four topologies" }).getAttribute("href"))!);
  await expectInLab(lab, "review WP01");
  const loads: string[] = [];
  for (const each of [page, lab]) each.on("load", () => loads.push(each.url()));

  await card(page, "For review", "WP02").click();
  await button(page, "Move to In review").click();
  await button(page, "Move").click();
  await expect(card(page, "In review", "WP02")).toBeVisible();
  move(dashboard, root, MISSION, "WP02", "planned", "--reason", "The limit is wrong");

  await expectOnBoard(page, "implement WP02");
  await expect(card(page, "Planned", "WP02")).toBeVisible();
  await expect(page.getByText("The limit is wrong")).toBeVisible();
  await expectInLab(lab, "implement WP02");
  for (const topology of TOPOLOGIES)
    for (const clause of ["CT-1", "CT-2", "CT-6", "CT-7"])
      await expect(group(region(lab, topology), clause)).toContainText("Holds");

  const coord = await group(region(lab, "coord"), "Repository").locator("code").innerText();
  rmSync(join(coord, ".worktrees"), { recursive: true });
  await expectInLab(lab, "blocked", ["coord"]);
  await expect(group(region(lab, "coord"), "CT-5")).toContainText("Holds");
  await expectAccessible(lab);
  await expectFitsPhone(lab);
  await lab.getByLabel("Lane of WP01").selectOption("planned");
  await expectInLab(lab, "implement WP01");

  git(root, "worktree", "remove", "--force", `.worktrees/${MISSION}-coord`);
  await expectOnBoard(page, "blocked");
  await expect(page.getByText("spec-kitty doctor workspaces --fix", { exact: true })).toBeVisible();
  expect(loads).toEqual([]);
  await lab.goto("/");
  await expect(region(lab, "Blocked missions")).toContainText("unmaterialized");
  await button(page, "Repair").click();
  await expectOnBoard(page, "implement WP02");
});

test("a review returns a package, and its card and its run lead to each other", async ({ page }) => {
  await openExample(page);
  await card(page, "For review", "WP02").click();
  await expect(page.getByRole("list", { name: "Provisions" })).toHaveText("Rule 3.2-1");
  await button(page, "Review").click();
  await expect(card(page, "Planned", "WP02")).toContainText("Not compliant");
  await expectOnBoard(page, "implement WP02");
  await expectAccessible(page);
  await expectFitsPhone(page);

  await page.getByRole("link", { name: "Open the run" }).click();
  await expect(region(page, "Verdict")).toContainText(/not compliant/i);
  await page.getByRole("link", { name: "Open WP02 on the board" }).click();
  await expect(card(page, "Planned", "WP02")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByText("It sent the package back to planned.")).toBeVisible();
});

test("an approval stops showing green once its lane changes", async ({ page }) => {
  const root = await openExample(page);
  await card(page, "For review", "WP01").click();
  await button(page, "Review").click();
  await expect(card(page, "Approved", "WP01")).toContainText("Verified and compliant");
  for (const tree of readdirSync(join(root, ".worktrees")).filter((name) => name.includes("-lane-")))
    writeFiles(join(root, ".worktrees", tree), { "src/later.js": "export {};\n" });
  await expect(card(page, "Approved", "WP01")).toContainText("Stale");
  await expect(page.getByText("It passed, but no longer counts. The source has changed.")).toBeVisible();
});
