import { join } from "node:path";
import { expectUsable } from "./support/accessibility";
import { create } from "./support/api";
import { makeRepository } from "./support/repository";
import { expect, test } from "./support/test";

const STANDARD = `# Pump

## 1 Settings

- \`rate\` is the flow in litres. This value MUST be positive.
- \`valves\` lists the valves. If given, it MUST NOT be empty.

A controller MUST refuse any setting that it does not know.
`;

test("a provision is shown with its subject, and found by it", async ({ page, dashboard }) => {
  const root = makeRepository(join(dashboard.scratch, "pump"), {
    "onus.json": JSON.stringify({ standards: [{ id: "PUMP", revision: "1", path: "pump.md" }] }),
    "pump.md": STANDARD,
  });
  const projectId = await create(page, "projects.add", { path: root });
  const row = (name: string) => page.getByRole("listitem", { name, exact: true });
  const context = "Context: Pump › Settings › `rate` is the flow in litres.";

  await page.goto(`/projects/${projectId}/matrix`);
  await expect(row("Requirement 1-1")).toContainText(context);
  await expect(row("Requirement 1-3")).not.toContainText("Context");
  await page.getByLabel("Search", { exact: true }).fill("litres");
  await expect(row("Requirement 1-2")).toHaveCount(0);
  await expect(row("Requirement 1-1")).toBeVisible();

  const order = { projectId, request: "Make it comply with section 1.", change: { kind: "none" } };
  await page.goto(`/runs/${await create(page, "runs.start", order)}?tab=constraints`);
  await expect(page.getByText(context)).toBeVisible();
  await expectUsable(page);
});
