// Installs and builds whatever is missing or out of date. `setup.mjs cli` stops before the dashboard.
// It runs before anything is installed, so it imports no package.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { requireNode } from "../bin/node-range.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

requireNode();

function digestOf(paths) {
  const hash = createHash("sha256");
  const files = paths
    .filter(existsSync)
    .flatMap((path) =>
      statSync(path).isFile() ? [path] : readdirSync(path, { recursive: true }).map((name) => join(path, name)),
    )
    .filter((path) => !/\.test\.tsx?$/.test(path) && statSync(path).isFile());
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

function run(program, args, env = {}) {
  const { status } = spawnSync(program, args, { stdio: ["ignore", 2, 2], env: { ...process.env, ...env } });
  if (status !== 0) {
    console.error(`Set-up stopped: "${[program, ...args].join(" ")}" failed.`);
    process.exit(1);
  }
}

/** The stamp lies inside the step's output, so removing the output repeats the step. */
async function step(title, stamp, inputs, work) {
  const digest = digestOf(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.error(`${title}…`);
  rmSync(stamp, { force: true });
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}

/** True when the user's own `npm ci` or `npm install` has left what the lock file asks for. */
function isInstalled() {
  if (!existsSync("node_modules/.package-lock.json")) return false;
  const packagesOf = (file) => JSON.parse(readFileSync(file, "utf8")).packages;
  const installed = packagesOf("node_modules/.package-lock.json");
  return Object.entries(packagesOf("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

if (!isInstalled()) {
  console.error("Installing packages…");
  // No package needs its install script, and Prisma's would download an engine that Onus does not use.
  // Without scripts, `prepare` does not come back here. Under `npm install -g`, it inherits the global mode.
  const flags = ["--include=dev", "--ignore-scripts", "--global=false", "--no-audit", "--no-fund", "--loglevel=error"];
  run("npm", ["ci", ...flags]);
}

await step(
  "Generating the database client",
  "server/platform/db/generated/.stamp",
  ["prisma/schema.prisma", "package-lock.json", "scripts/setup.mjs"],
  () => {
    // `generate` wants a schema engine to exist, and never starts it.
    const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
    const generate = (schema) =>
      run(process.execPath, ["node_modules/prisma/build/index.js", "generate", "--no-hints", "--schema", schema], env);
    rmSync("server/platform/db/generated", { recursive: true, force: true });
    generate("prisma/schema.prisma");
    // One schema cannot serve two providers.
    const derived = readFileSync("prisma/schema.prisma", "utf8")
      .replace('"sqlite"', '"postgresql"')
      .replace('"../server/platform/db/generated"', '"./postgres"');
    writeFileSync("server/platform/db/generated/postgres.prisma", derived);
    generate("server/platform/db/generated/postgres.prisma");
  },
);

/** Every run needs these. Loaded from node_modules, their hundreds of files are most of a command's start. */
const BUNDLED = [
  ...["zod", "execa", "jsonc-parser", "picomatch", "proper-lockfile", "shell-quote", "fast-xml-parser", "minisearch"],
  ...["@exodus/bytes", "@libsql/client", "@prisma/adapter-libsql", "entities", "write-file-atomic", "commander"],
  ...["@prisma/client/runtime/client", "safe-stable-stringify", "tinyglobby", "env-paths", "fastest-levenshtein"],
];

function externalUnlessBundled({ path, importer, kind }) {
  const isOurs = kind !== "entry-point" && !importer.includes("node_modules");
  const isBundled = BUNDLED.some((name) => `${path}/`.startsWith(`${name}/`));
  // libsql finds its native part by a computed name.
  return (isOurs && !isBundled) || path === "libsql" ? { path, external: true } : undefined;
}

const shared = ["server", "package.json", "package-lock.json", "tsconfig.json", "scripts/setup.mjs"];

await step("Building the command line", "dist/.stamp", [...shared, "cli"], async () => {
  const { build } = await import("esbuild");
  rmSync("dist", { recursive: true, force: true });
  const options = {
    bundle: true,
    splitting: true,
    // Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    format: "esm",
    platform: "node",
    target: "node20",
    plugins: [{ name: "onus", setup: (bundler) => bundler.onResolve({ filter: /^(@\w|\w)/ }, externalUnlessBundled) }],
    mainFields: ["module", "main"],
    alias: {
      // Without its clients for remote databases.
      "@libsql/client": "./node_modules/@libsql/client/lib-esm/sqlite3.js",
    },
    // write-file-atomic mixes it into its temporary names.
    define: { __filename: "import.meta.url" },
    banner: {
      js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
    },
  };
  await build({ ...options, entryPoints: ["cli/main.ts", "cli/ingest.ts"], outdir: "dist", logLevel: "warning" });
});

if (process.argv[2] !== "cli") {
  const inputs = [
    ...shared,
    "app",
    "components",
    "public",
    "instrumentation-client.ts",
    "next.config.mjs",
    "postcss.config.mjs",
  ];
  await step("Building the dashboard", ".next/.stamp", inputs, () => {
    run(process.execPath, ["node_modules/next/dist/bin/next", "build", "--webpack"], { NEXT_TELEMETRY_DISABLED: "1" });
  });
}
