import type { Page } from "@playwright/test";
import { expectUsable } from "./support/accessibility";
import { ADMIN, PASSWORD } from "./support/server";
import { expect, test } from "./support/test";

test.use({ serverEnv: { ONUS_URL: "http://localhost" } });

async function signIn(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("an admin adds a viewer, who can read and not act", async ({ page, allowRefusals }) => {
  allowRefusals();
  await page.goto("/settings");
  await expect(page).toHaveURL(/sign-in/);
  await signIn(page, ADMIN, "not the password");
  await expect(page.getByText("The email address or the password is wrong.")).toBeVisible();
  await expectUsable(page);
  await signIn(page, ADMIN);
  await expect(page).toHaveURL(/settings$/);

  await page.getByRole("button", { name: "Add a user" }).click();
  await page.getByLabel("Email").fill("viewer@example.com");
  await page
    .getByRole("dialog")
    .getByLabel(/password/i)
    .fill(PASSWORD);
  await page.getByRole("button", { name: "Add user" }).click();
  await expect(page.getByRole("listitem", { name: "viewer@example.com" })).toContainText("Viewer");

  await page.getByRole("button", { name: "Make a token" }).click();
  await page.getByLabel("Name").fill("Nightly");
  await page.getByRole("button", { name: "Make token" }).dblclick({ delay: 80 });
  await expect(page.getByRole("dialog")).toContainText(/onus_[\da-f]{64}/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("listitem").filter({ hasText: "Nightly" })).toHaveCount(1);
  await expectUsable(page);

  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/sign-in/);
  await signIn(page, "viewer@example.com");
  await page.getByRole("link", { name: "Standards" }).click();
  const upload = page.getByRole("button", { name: "Upload a standard" }).first();
  await expect(upload).toBeDisabled();
  await expect(upload).toHaveAttribute("title", "This needs the operator role.");
  await page.getByRole("link", { name: "Audit" }).click();
  await expect(page.getByRole("main")).toContainText("viewer@example.com");
});

test("a board goes on after its session has ended and the person has signed in again", async ({
  page,
  allowRefusals,
}) => {
  allowRefusals();
  await page.goto("/examples");
  await signIn(page, ADMIN);
  await page.getByRole("button", { name: "Open a fresh board" }).click();
  const card = (lane: string) =>
    page.getByRole("group", { name: lane, exact: true }).getByRole("button", { name: /^WP02/ });
  await expect(card("For review")).toBeVisible();

  await page.request.delete("/api/session");
  await page.getByRole("dialog", { name: "Your session has ended" }).getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign in" }).click();
  await card("For review").click();
  await page.getByRole("button", { name: "Move to In review" }).click();
  await page.getByRole("button", { name: "Move", exact: true }).click();
  await expect(card("In review")).toBeVisible();
});
