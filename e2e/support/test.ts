import { test as base, expect } from "@playwright/test";
import { startDashboard, type Dashboard } from "./server";

interface Fixtures {
  /** This spec file's server. `page.goto("/")` goes to it. */
  dashboard: Dashboard;
  /** The browser logs each 4xx answer as an error. A test that provokes one calls this first. */
  allowRefusals: () => void;
}

export const test = base.extend<Fixtures, { dashboardFor: (file: string) => Promise<Dashboard> }>({
  dashboardFor: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      let current = null as { file: string; dashboard: Dashboard } | null;
      await use(async (file) => {
        if (current?.file !== file) {
          await current?.dashboard.stop();
          current = { file, dashboard: await startDashboard() };
        }
        return current.dashboard;
      });
      await current?.dashboard.stop();
    },
    { scope: "worker" },
  ],
  dashboard: async ({ dashboardFor }, use, { file }) => use(await dashboardFor(file)),
  baseURL: async ({ dashboard }, use) => use(dashboard.url),
  allowRefusals: [
    async ({ context }, use) => {
      const errors: string[] = [];
      let allowed = false;
      context.on("weberror", (thrown) => errors.push(String(thrown.error())));
      context.on("console", (message) => {
        const isRefusal = /^Failed to load resource: .* status of 4\d\d/.test(message.text());
        if (message.type() === "error" && !(allowed && isRefusal))
          errors.push(`${message.text()} (${message.location().url})`);
      });
      await use(() => (allowed = true));
      expect(errors, "errors in the browser's console").toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
