// Times the reading of a real project's annotations beside `duvet report`, and compares what the two find. The project
// needs an onus.json, and `duvet` must be on the PATH; any further arguments go to it. The time of one annotated file is
// set anew while this runs. Build the command line first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";
import { annotationTypeSchema } from "@/server/projects/annotations/annotation";
import { readAnnotations } from "@/server/projects/annotations/read-annotations";
import { checkoutSource } from "@/server/projects/annotations/sources";
import { readConfigFile } from "@/server/projects/config/config-file";
import { newProject } from "@/server/projects/project";
import { middle } from "../timing";

const ROUNDS = 5;
const [folder, ...duvetArguments] = process.argv.slice(2);
if (!folder || spawnSync("duvet", ["--help"]).error) {
  console.log("Skipped: it needs --project FOLDER, and duvet on the PATH.");
  process.exit(0);
}
const [root, scratch] = [resolve(folder), mkdtempSync(join(tmpdir(), "onus-bench-"))];
const report = join(scratch, "duvet.json");
process.env.ONUS_HOME = join(scratch, "home");

const rowsSchema = z.array(z.object({ standard: z.string(), citations: z.array(z.object({ type: z.string() })) }));
const reportSchema = z.object({
  specifications: z.record(z.string(), z.object({ requirements: z.array(z.number()) })),
  statuses: z.record(z.string(), z.record(z.string(), z.unknown())),
});
const DUVET_TYPES = {
  implementation: ["citation", "implication"],
  test: ["test"],
  exception: ["exception"],
  todo: ["todo"],
};

function run(program: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return stdout;
}

/** The median time, and the last result. */
async function measure<T>(what: string, work: () => T | Promise<T>, prepare?: () => void): Promise<T> {
  const rounds: [number, T][] = [];
  while (rounds.length < ROUNDS) {
    prepare?.();
    const start = performance.now();
    const result = await work();
    rounds.push([performance.now() - start, result]);
  }
  console.log(`${what}: ${middle(rounds.map(([time]) => time)).toFixed(0)} ms`);
  return rounds.map(([, result]) => result).reduce((_, last) => last);
}

const forget = (): void => rmSync(join(scratch, "home", "hashes"), { recursive: true, force: true });
const matrix = (): string => run(process.execPath, packagePath("bin/onus.mjs"), "matrix", "--json");
try {
  await measure("duvet report", () => run("duvet", "report", "--json", report, ...duvetArguments));
  // This stores the standards.
  const rows = rowsSchema.parse(JSON.parse(matrix()));
  await measure("onus matrix, with no file known", matrix, forget);
  await measure("onus matrix, again", matrix);

  const { config } = await readConfigFile(root);
  const read = (): ReturnType<typeof readAnnotations> =>
    readAnnotations(root, config, checkoutSource(newProject(root)));
  const first = await measure("the reading alone, with no file known", read, forget);
  const again = await measure("the reading alone, again", read);
  const touch = (): void => utimesSync(join(root, first.annotations[0]?.file ?? ""), new Date(), new Date());
  const changed = await measure("the reading alone, after one file was written", read, touch);
  console.log(`files opened: ${first.opened}, ${again.opened} and ${changed.opened}`);

  const { specifications, statuses } = reportSchema.parse(JSON.parse(readFileSync(report, "utf8")));
  for (const { id } of config.standards) {
    const theirs = Object.entries(specifications).find(([name]) => name.toLowerCase().includes(id.toLowerCase()));
    const found = theirs?.[1].requirements.map((each) => statuses[each] ?? {}) ?? [];
    const own = rows.filter(({ standard }) => standard === id);
    const counts = (types: readonly (keyof typeof DUVET_TYPES)[]): { Onus: number; Duvet: number } => ({
      Onus: own.filter(({ citations }) => types.some((type) => citations.some((each) => each.type === type))).length,
      Duvet: found.filter((status) => types.flatMap((type) => DUVET_TYPES[type]).some((key) => status[key])).length,
    });
    console.log(`\nProvisions of ${id}`);
    console.table({
      all: { Onus: own.length, Duvet: found.length },
      annotated: counts(annotationTypeSchema.options),
      ...Object.fromEntries(annotationTypeSchema.options.map((type) => [type, counts([type])])),
    });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
