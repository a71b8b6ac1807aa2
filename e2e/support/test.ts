import { test as base, expect } from "@playwright/test";
import { startDashboard, type Dashboard } from "./server";

type Env = Record<string, string>;

interface Fixtures {
  /** Variables for the server. A test that changes them gets a new server. */
  serverEnv: Env;
  /** This spec file's server. `page.goto("/")` goes to it. */
  dashboard: Dashboard;
  /** The browser logs each 4xx answer as an error. A test that provokes one calls this first. */
  allowRefusals: () => void;
}

export const test = base.extend<Fixtures, { dashboardFor: (file: string, env: Env) => Promise<Dashboard> }>({
  dashboardFor: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      let current = null as { key: string; dashboard: Dashboard } | null;
      await use(async (file, env) => {
        const key = JSON.stringify([file, env]);
        if (current?.key !== key) {
          await current?.dashboard.stop();
          current = { key, dashboard: await startDashboard(env) };
        }
        return current.dashboard;
      });
      await current?.dashboard.stop();
    },
    { scope: "worker" },
  ],
  serverEnv: [{}, { option: true }],
  dashboard: async ({ dashboardFor, serverEnv }, use, { file }) => use(await dashboardFor(file, serverEnv)),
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
