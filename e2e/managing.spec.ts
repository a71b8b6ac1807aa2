import { expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository } from "./support/repository";
import { expect, test } from "./support/test";

const text = (body: string) => `# Pigeon Post\n\n## 1 Birds\n\n${body}\n`;

test("a standard is compared with its successor, switched from, renamed and removed", async ({ page }) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const submit = async (name: string) => {
    await dialog.getByRole("button", { name, exact: true }).click();
    await expect(dialog).toHaveCount(0);
  };
  const upload = (id: string, body: string) =>
    page.request.post(`/api/standards?id=${id}&revision=1&fileName=post.md`, { data: text(body) });
  await upload("POST10", "A bird MUST rest. A bird MUST carry one scroll.");
  await upload("POST9", "A bird MUST carry one scroll.");
  const path = makeRepository(test.info().outputPath("loft"), {
    "onus.json": JSON.stringify({
      standards: [{ id: "POST9", revision: "1" }],
      normative_deviations: [{ provision: "Requirement 1-1", reason: "Two, in winter." }],
    }),
  });
  const project = `/projects/${await create(page, "projects.add", { path })}/settings`;

  await page.goto("/standards/view?id=POST9&revision=1");
  await button("Remove POST9 1").click();
  await expect(dialog).toContainText("It is bound by loft");
  await button("Close").click();
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.getByRole("region", { name: "Added" })).toContainText("A bird MUST rest.");

  await page.goto(project);
  await button("Switch revision").click();
  await expect(page.getByRole("list", { name: "Carried over" })).toContainText("1-1 becomes Requirement 1-2");
  await submit("Switch revision");

  await page.getByRole("link", { name: "POST10 1" }).click();
  await button("Rename POST10 1").click();
  await dialog.getByLabel("Id").fill("PIGEON");
  await expectUsable(page);
  await submit("Rename");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("PIGEON");
  await page.goto(project);
  await button("Use the new name").click();
  await submit("Switch revision");
  await expect(page.getByRole("region", { name: "Standards" })).toContainText("PIGEON 1");
  await expect(page.getByRole("main")).not.toContainText("to mend");

  await page.goto("/standards/view?id=POST9&revision=1");
  await button("Remove POST9 1").click();
  await submit("Remove");
  await expect(page.getByRole("link", { name: /PIGEON/ })).toBeVisible();
  await expect(page.getByRole("link", { name: /POST9/ })).toHaveCount(0);
  await page.goto("/standards/view?id=POST9&revision=1");
  await expect(page.getByRole("main")).toContainText("This standard was removed");
});
