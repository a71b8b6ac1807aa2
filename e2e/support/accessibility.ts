import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { isFullRun } from "../../tests/support/machine";

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
const scannedInDark = new Set<string>();

/** Outside a full run, each screen and tab is scanned in dark once. */
function isDueInDark(page: Page): boolean {
  const { pathname, searchParams } = new URL(page.url());
  const screen = pathname.replace(/[0-9a-f]{10,}/, "") + searchParams.get("tab");
  const isDue = isFullRun || !scannedInDark.has(screen);
  scannedInDark.add(screen);
  return isDue;
}

/** The page as it stands has no serious or critical axe finding, in light or in dark. */
export async function expectAccessible(page: Page): Promise<void> {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  for (const colorScheme of isDueInDark(page) ? (["dark", "light"] as const) : (["light"] as const)) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // No page has a frame, which is all that legacy mode leaves out; the other mode opens a second page for each scan.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // The themes differ in colour alone.
    const { violations } = await (colorScheme === "dark" ? axe.withRules(COLOUR_RULES) : axe).analyze();
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
    expect(findings, `axe on ${page.url()} in ${colorScheme}`).toEqual([]);
  }
}

/** The page needs no sideways scrolling on a phone. */
export async function expectFitsPhone(page: Page): Promise<void> {
  const before = page.viewportSize()!;
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await page.setViewportSize(before);
}

export async function expectUsable(page: Page): Promise<void> {
  await expectAccessible(page);
  await expectFitsPhone(page);
}
