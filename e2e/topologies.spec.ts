import { execFileSync } from "node:child_process";
import type { Locator, Page } from "@playwright/test";
import { expectUsable } from "./support/accessibility";
import { git } from "./support/repository";
import { expect, test } from "./support/test";

const MISSION = "tern-upgrade-01KTERN2";

const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
const rowButton = (page: Page, name: string): Locator =>
  page.getByRole("rowheader").getByRole("button", { name: new RegExp(`^${name} `) });
const cells = (page: Page, name: string): Locator =>
  page
    .getByRole("row")
    .filter({ has: rowButton(page, name) })
    .getByRole("cell");
const onAll = (text: string): string[] => Array(4).fill(text);

async function expectAnswers(page: Page, answers: string[]): Promise<void> {
  for (const mode of ["Query", "Advance"]) await expect(cells(page, mode)).toHaveText(answers);
}

test("a link opens the same board for another, whose Reset is their own", async ({ page, context }) => {
  await page.goto("/topologies?preset=coord");
  await expectAnswers(page, onAll("implement WP02"));
  await page.getByLabel("Lane of WP02").selectOption("for_review");
  await page.getByLabel("Coordination surface").selectOption("deleted");
  const edited = ["review WP02", "blocked", "blocked", "review WP02"];
  await expectAnswers(page, edited);
  await expect(cells(page, "Query").getByRole("img", { name: "differs from single_branch" })).toHaveCount(2);
  await expect(page.getByRole("figure", { name: "lanes", exact: true })).toContainText("The log that counts");
  await expect(page.getByRole("figure", { name: "coord", exact: true })).not.toContainText("The log that counts");
  await rowButton(page, "CT-5").press("Enter");
  await expectUsable(page);

  const other = await context.newPage();
  await other.goto(page.url());
  await expectAnswers(other, edited);
  await expect(other.getByText("The surface is deleted. Advance is blocked")).toBeVisible();
  await button(other, "Reset").click();
  await expectAnswers(other, onAll("implement WP02"));
  await page.reload();
  await expectAnswers(page, edited);
  await other.goBack();
  await expectAnswers(other, edited);

  await page.goto("/topologies?board=WP01.doing");
  await expect(page.getByText("A lane is one of")).toBeVisible();
  await button(page, "Reset").click();
  await button(page, "A mission's life").click();
  await expect(cells(page, "Advance")).toHaveText(onAll("discovery"));
  await button(page, "Next").focus();
  for (let step = 0; step < 10; step++) await page.keyboard.press("Enter");
  await expect(page.getByText("The reviewer rejects WP01")).toBeVisible();
  await expect(cells(page, "CT-2")).toHaveText(onAll("Holds"));
  await page.getByRole("slider").press("End");
  await expectAnswers(page, onAll("done"));
});

test("a real mission is followed live and into its past, and says why it answers differently", async ({
  page,
  dashboard,
}) => {
  await page.goto("/examples");
  await button(page, "Open a fresh board").click();
  await page.waitForURL(/\/board\?/);
  const projectId = new URL(page.url()).pathname.split("/")[2];
  const response = await page.request.post("/api/trpc/boards.project", { data: { projectId } });
  const root = (await response.json()).result.data.path;
  const onus = (...args: string[]) =>
    execFileSync(process.execPath, ["bin/onus.mjs", ...args, "--repo", root, "--mission", MISSION], {
      env: { PATH: process.env.PATH, ONUS_HOME: dashboard.home } as never,
    });
  await page.getByRole("link", { name: "On four topologies" }).click();
  await expectAnswers(page, onAll("review WP01"));
  const loads: string[] = [];
  page.on("load", () => loads.push(page.url()));

  onus("board", "move", "WP02", "planned", "--force", "--reason", "The limit is wrong");
  await expectAnswers(page, onAll("implement WP02"));
  for (const clause of ["CT-1", "CT-2", "CT-6", "CT-7"]) await expect(cells(page, clause)).toHaveText(onAll("Holds"));
  await button(page, "Back").click();
  await expect(page.getByText("sends WP02 back to planned")).toBeVisible();
  await button(page, "Back").click();
  await expectAnswers(page, onAll("review WP01"));
  await page.getByRole("slider").press("End");

  // A blocked advance exits 1.
  expect(() => onus("next", "--agent", "me", "--result", "failed")).toThrow();
  await expect(page.getByText("Unlike the four, the mission itself answers blocked")).toBeVisible();
  await expect(page.getByText("Its run is stopped")).toBeVisible();
  await expectUsable(page);
  git(root, "worktree", "remove", "--force", `.worktrees/${MISSION}-coord`);
  await expect(page.getByText("has no worktree there")).toBeVisible();
  expect(loads).toEqual([]);
});
