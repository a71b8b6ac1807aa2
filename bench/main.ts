// Runs the benchmarks one after another, each in a process of its own. docs/performance.md has the method.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { packagePath } from "@/server/platform/folders";

const BENCHMARKS = [
  "start",
  "next",
  "topologies",
  "ingest",
  "requests",
  "verify",
  "failing",
  "memory",
  "audit",
  "workers",
  "scale",
  "overview",
  "trials",
  "gate",
  "candidates",
];

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { standards: { type: "string" }, project: { type: "string" } },
});
if (positionals.some((name) => !BENCHMARKS.includes(name))) {
  console.error(`Usage: npm run bench -- [--standards FOLDER] [--project FOLDER] [${BENCHMARKS.join("] [")}]`);
  process.exit(2);
}

for (const name of positionals.length > 0 ? positionals : BENCHMARKS) {
  console.log(`\n== ${name}`);
  const given = ["trials", "gate", "candidates"].includes(name)
    ? values.project
    : ["ingest", "requests"].includes(name) && values.standards;
  const folder = given ? [given] : [];
  const args = ["--import", "tsx", packagePath("bench", name, "main.ts"), ...folder];
  // A benchmark never touches the data, the database or the model of whoever runs it.
  // Extra certificates would slow every start of Node, the peers' too.
  const env = { ...process.env };
  for (const key of Object.keys(env)) if (/^(ONUS_|DATABASE_URL|NODE_EXTRA_CA_CERTS)/.test(key)) env[key] = undefined;
  if (spawnSync(process.execPath, args, { stdio: "inherit", env }).status !== 0) process.exitCode = 1;
}
