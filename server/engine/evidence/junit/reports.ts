import { existsSync } from "node:fs";
import { lstat, readFile, realpath, rm } from "node:fs/promises";
import { dirname, isAbsolute, join, normalize } from "node:path";
import { glob, isDynamicPattern } from "tinyglobby";
import { isInside } from "@/server/platform/paths";
import type { CommandResult } from "@/server/platform/processes/command-result";
import { MEGABYTE } from "@/server/platform/read-file";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { TestCase } from "../test-case";
import { detailsOf } from "./commands";
import { decodeXml } from "./decode";
import { fileOfSourceName } from "./source-names";
import { SuiteRun } from "./suite-run";

const DEFAULT_CHECK_SECONDS = 600;
const MAX_REPORT_BYTES = 128 * MEGABYTE;

function leavesProject(report: string): boolean {
  return isAbsolute(report) || /(^|[/{,(|])\.\.($|[/},)|])/.test(report);
}

/** Null where there is none, or where a link would lead out of the copy. */
async function sizeOf(root: string, path: string): Promise<number | null> {
  const folder = await realpath(dirname(join(root, path))).catch(() => null);
  const facts = folder && isInside(root, folder) ? await lstat(join(root, path)).catch(() => null) : null;
  return facts?.isFile() ? facts.size : null;
}

interface ReportFile {
  path: string;
  size: number;
}

/** A glob or a folder also holds other files, such as `pom.xml`. An empty one is a report that was cut off. */
async function isReport(root: string, { path, size }: ReportFile): Promise<boolean> {
  if (!path.endsWith(".xml")) return false;
  return size === 0 || size > MAX_REPORT_BYTES || decodeXml(await readFile(join(root, path))).includes("<testsuite");
}

async function reportFiles(root: string, report: string): Promise<ReportFile[]> {
  if (leavesProject(report)) return [];
  const own = await sizeOf(root, report);
  if (own !== null) return [{ path: normalize(report), size: own }];
  const isPlainPath = !isDynamicPattern(report) && !report.includes("\\");
  if (isPlainPath && !existsSync(join(root, report))) return [];
  const matches = await glob(isDynamicPattern(report) ? report : join(report, "**/*.xml"), {
    cwd: root,
    followSymbolicLinks: false,
    expandDirectories: false,
  });
  const files: ReportFile[] = [];
  for (const path of matches.sort()) {
    const size = await sizeOf(root, path);
    if (size !== null && (await isReport(root, { path, size }))) files.push({ path, size });
  }
  return files;
}

/** The JSON that Jest or vitest may write beside a report. */
async function detailsFiles(root: string, report: string): Promise<ReportFile[]> {
  const path = normalize(detailsOf(report));
  const size = leavesProject(report) || !report.endsWith(".xml") ? null : await sizeOf(root, path);
  return size === null ? [] : [{ path, size }];
}

/** The cases, or the end of the sentence "the command …". */
async function readCases(run: SuiteRun, report: string, files: ReportFile[]): Promise<TestCase[] | string> {
  const { root } = run;
  if (leavesProject(report)) return `must write its report inside the project, and ${report} is not`;
  if (files.length === 0) return `wrote no report at ${report}`;
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_REPORT_BYTES)
    return `wrote a report over the limit of ${MAX_REPORT_BYTES / MEGABYTE} MB`;
  const { readJunit } = await import("./read");
  const [details] = (await detailsFiles(root, report)).filter(({ size }) => size <= MAX_REPORT_BYTES);
  const json = details && (await readFile(join(root, details.path), "utf8"));
  const found: TestCase[][] = [];
  for (const { path } of files) {
    const cases = await readJunit(await readFile(join(root, path)), run, json);
    if (!cases) return `wrote ${path}, which is not well-formed XML`;
    found.push(cases);
  }
  return found.flat();
}

interface ReportingCommand {
  command: string;
  timeout_s?: number;
  shortenTo?: Promise<number>;
  /** Files, folders or globs. */
  reports: readonly string[];
  /** Those that will be looked for in the reports. */
  tests?: readonly string[];
  /** New files that were there before the command. */
  buildOutput: ReadonlySet<string>;
}

export interface ReportedRun {
  run: CommandResult;
  /** For each report its cases, or why it has none. */
  cases: Map<string, TestCase[] | string>;
  /** Source that the command changed or added. It has been put back. */
  altered: string[];
}

/** Runs a command, and reads only the reports that this run wrote. */
export async function runWithReports(copy: PrivateCopy, options: ReportingCommand): Promise<ReportedRun> {
  const { root } = copy;
  const reports = [...new Set(options.reports)];
  const present = async (): Promise<string[]> => {
    const found = await Promise.all(
      reports.flatMap((report) => [reportFiles(root, report), detailsFiles(root, report)]),
    );
    return found.flat().map(({ path }) => path);
  };
  const stale = await present();
  for (const path of stale) await rm(join(root, path), { force: true }).catch(() => undefined);
  const stuck = stale.find((path) => existsSync(join(root, path)));

  const run = await copy.run(options.command, options.timeout_s ?? DEFAULT_CHECK_SECONDS, options.shortenTo);
  const cases: ReportedRun["cases"] = new Map();
  const written = new Set(await present());
  const { files } = await copy.files();
  const suiteRun = new SuiteRun(run, root, await copy.commandRoot(), files);
  for (const report of reports) {
    const fault = stuck && `found an old ${stuck} that cannot be removed`;
    cases.set(report, fault ?? (await readCases(suiteRun, report, await reportFiles(root, report))));
  }
  const declaring = options.tests?.flatMap((test) => fileOfSourceName(test) ?? []) ?? [];
  if (declaring.length > 0) {
    const { traceCases } = await import("./trace-cases");
    await traceCases(
      [...cases.values()].flatMap((found) => (typeof found === "string" ? [] : found)),
      declaring,
      suiteRun,
    );
  }

  const drift = await copy.drift();
  const added = drift.added.filter((path) => !options.buildOutput.has(path));
  await copy.undo({ modified: drift.modified, added });
  const altered = [
    ...drift.modified.filter((path) => !stale.includes(path)),
    ...added.filter((path) => !written.has(path)),
  ];
  return { run, cases, altered };
}
