import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { isFullRun } from "./tests/support/machine.ts";
import { lacksPostgres } from "./tests/support/postgres.ts";

const SETUP = "tests/support/setup.ts";

/** These touch no database and no process state, so their files can share what they load. */
const PURE = [
  "server/{engine,projects/config,standards/{corrections,extract,formats,revisions}}/**/*.test.ts",
  "server/standards/*.test.ts",
];

const pure = { name: "pure", include: PURE, setupFiles: [SETUP], isolate: false };
const embedded = {
  name: "embedded",
  include: ["{server,cli,components,tests}/**/*.test.{ts,tsx}"],
  exclude: PURE,
  setupFiles: [SETUP],
};
const postgres = {
  name: "postgres",
  include: [
    "server/{api,audit,standards/store}/**/*.test.ts",
    // These few do the most with the database. The rest would nearly double the time.
    isFullRun ? "tests/*/*.test.ts" : "tests/*/{archive,corrections,jobs,matrix,stored,worked-example}.test.ts",
  ],
  // These store nothing, or choose their databases themselves.
  exclude: ["tests/*/{backup,engine,parity,private-copy,sandbox,spec-kitty,workers}.test.ts"],
  setupFiles: [SETUP, "tests/support/on-postgres.ts"],
};
const projects = [pure, embedded, ...(lacksPostgres ? [] : [postgres])];

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    globalSetup: "tests/support/global-setup.ts",
    projects: projects.map((test) => ({ extends: true, test })),
    maxWorkers: availableParallelism(),
    // A full run gives each property several times the cases.
    testTimeout: isFullRun ? 600_000 : 120_000,
    hookTimeout: 120_000,
  },
});
