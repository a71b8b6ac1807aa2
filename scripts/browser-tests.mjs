// Finds a browser and runs the Playwright specs with it. Arguments go to Playwright.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "microsoft-edge",
];
const INSTALL_LIMIT_MS = 300_000;

function playwright(args, options) {
  const cli = "node_modules/@playwright/test/cli.js";
  return spawnSync(process.execPath, [cli, ...args], { stdio: "inherit", ...options }).status ?? 1;
}

/** A file of the right name may be a package's placeholder, or lack its libraries. */
async function starts(executablePath) {
  if (!existsSync(executablePath)) return false;
  try {
    await (await chromium.launch({ executablePath })).close();
    return true;
  } catch (error) {
    console.error(`${executablePath} does not start: ${error.message.split("\n")[0]}`);
    return false;
  }
}

async function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const suffix = process.platform === "win32" ? ".exe" : "";
  const own = chromium.executablePath();
  for (const path of [...NAMES.flatMap((name) => folders.map((folder) => join(folder, name + suffix))), own]) {
    if (await starts(path)) return path;
  }
  console.error("No browser was found. Installing Playwright's Chromium…");
  playwright(["install", "chromium", "--no-shell"], { timeout: INSTALL_LIMIT_MS });
  return (await starts(own)) ? own : null;
}

const chosen = process.env.ONUS_BROWSER;
if (chosen && !(await starts(chosen))) {
  console.error(`ONUS_BROWSER is ${chosen}, which is not a browser that starts.`);
  process.exit(1);
}

const browser = chosen || (await findBrowser());
if (browser) {
  process.exit(playwright(["test", ...process.argv.slice(2)], { env: { ...process.env, ONUS_BROWSER: browser } }));
}

const inCi = !/^(|0|false)$/i.test(process.env.CI ?? "");
const rule = "!".repeat(78);
console.error(`
${rule}
THE BROWSER TESTS DID NOT RUN: no browser could be found or installed.
Install Chromium or Chrome, or set ONUS_BROWSER to the path of one.
${inCi ? "CI is set, so this is a failure." : "Nothing in the dashboard has been tested in a browser."}
${rule}
`);
process.exit(inCi ? 1 : 0);
