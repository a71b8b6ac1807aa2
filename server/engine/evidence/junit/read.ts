import type { TestCase } from "../test-case";
import { decodeXml } from "./decode";
import { markCrashes } from "./runner";
import { catch2 } from "./runners/catch2";
import { ctest } from "./runners/ctest";
import { go } from "./runners/go";
import { googletest } from "./runners/googletest";
import { jest } from "./runners/jest";
import { jvm } from "./runners/jvm";
import { mocha } from "./runners/mocha";
import { nextest } from "./runners/nextest";
import { node } from "./runners/node";
import { pytest } from "./runners/pytest";
import { unknown } from "./runners/unknown";
import { vitest } from "./runners/vitest";
import type { SuiteRun } from "./suite-run";
import { parseReport } from "./xml";

/** Those that sign their reports come before those that are known by a report's shape. */
const RUNNERS = [nextest, googletest, pytest, mocha, jest, node, vitest, ctest, catch2, go, jvm];

/** Null for a report that is cut off or is not XML. */
export async function readJunit(bytes: Buffer, run: SuiteRun, details?: string): Promise<TestCase[] | null> {
  const report = parseReport(decodeXml(bytes), details);
  if (!report) return null;
  markCrashes(report.cases.filter(({ name }) => name === ""));
  await (RUNNERS.find((runner) => runner.wrote(report, run)) ?? unknown).correct(report, run);
  return report.cases;
}
