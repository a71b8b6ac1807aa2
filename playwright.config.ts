import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  // Each spec file has a server of its own, and its tests run in order on one database.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // These end a test that hangs. They are far beyond what a quiet machine needs, so that a busy one passes too.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    // Without a graphics card, drawing animations and emulating the card take most of a browser's time.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: process.env.ONUS_BROWSER || undefined,
      args: ["--disable-gpu", "--disable-software-rasterizer"],
    },
  },
});
