// Times the gate on a real project, against its bare suite. The project's onus.json must be committed. While it runs, it
// adds a line to the largest source file and the largest test. Build the command line first.
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { isProgram } from "@/server/engine/evidence/predicates/languages/registry";
import { isTestFile } from "@/server/engine/evidence/test-files";
import { RealProject, showAgainst } from "../real-project";
import { middle } from "../timing";
import { git } from "../verify/projects";

const passSchema = z.object({ result: z.literal("PASS"), totals: z.object({ satisfied: z.number().positive() }) });

const project = new RealProject();
const programs = git(project.root, "ls-files", "-z").split("\0").filter(isProgram);
const [source = "", test = ""] = [false, true].map((wanted) => {
  const paths = programs.filter((path) => isTestFile(path) === wanted).map((path) => join(project.root, path));
  return paths.sort((a, b) => statSync(b).size - statSync(a).size)[0];
});

/** With an empty data folder, as a CI job has. */
function gate(...files: string[]): number {
  const [home, before] = [
    mkdtempSync(join(tmpdir(), "onus-bench-")),
    files.map((file) => [file, readFileSync(file)] as const),
  ];
  try {
    for (const file of files) appendFileSync(file, "\n");
    const { seconds, stdout } = project.onus(home, "gate", "--base", "HEAD");
    passSchema.parse(JSON.parse(stdout));
    return seconds;
  } finally {
    for (const [file, content] of before) writeFileSync(file, content);
    rmSync(home, { recursive: true, force: true });
  }
}

project.bareSuites();
const all = Array.from({ length: project.rounds }, () => ({
  suite: project.bareSuites(),
  source: gate(source),
  both: gate(source, test),
}));
const median = (key: keyof (typeof all)[number]): number => middle(all.map((round) => round[key]));
console.log(`The bare suite: ${median("suite").toFixed(2)} s`);
showAgainst(median("suite"), "the gate, on a change of source alone", median("source"), 2.2);
showAgainst(median("suite"), "the gate, where tests change too", median("both"), 3.5);
