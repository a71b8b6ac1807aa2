import { join } from "node:path";
import { readJunit } from "@/server/engine/evidence/junit/read";
import { SuiteRun } from "@/server/engine/evidence/junit/suite-run";
import type { TestCase } from "@/server/engine/evidence/test-case";
import { newFolder, write } from "./repository";

export const FIXTURES = join(import.meta.dirname, "runner-reports");

export interface Circumstances {
  command?: string;
  exitCode?: number;
  output?: string;
  details?: string;
  files?: Record<string, string>;
}

/** Reads a report as if a command had just written it, in a project at `/project`. */
export function casesIn(report: Buffer | string, circumstances: Circumstances = {}): Promise<TestCase[] | null> {
  const { command = "true", exitCode = 0, output = "", details, files = {} } = circumstances;
  const root = newFolder();
  write(root, files);
  const run = new SuiteRun({ command, exitCode, output }, root, "/project", Object.keys(files));
  return readJunit(Buffer.from(report), run, details);
}
