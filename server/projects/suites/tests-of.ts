import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/platform/errors";
import { CONFIG_FILE, type Suite } from "../config/config";
import type { LoadedProject } from "../load-project";
import { registerProject } from "../projects";
import { candidateRanker, placeTests, type PlacedTest } from "./candidates";
import type { ListedTest } from "./listed-tests";
import { normativeProvision, suiteNamed } from "./look-up";
import { lastResult, type SuiteResult } from "./results";
import { runSuite } from "./run-suite";
import { readTestSources, type TestSources } from "./test-sources";

const LAST_LINES = 15;

export interface TestsQuery {
  /** A label or an instance id. */
  provision?: string;
  /** The id of its standard. */
  standard?: string;
  suite?: string;
  /** Runs the suites even where the tests are as they were. */
  refresh?: boolean;
  signal?: AbortSignal;
  /** Is told when a suite has to run, and of what would keep its tests from counting. */
  inform?: (message: string) => void;
}

export interface FoundTest extends Pick<ListedTest, "result" | "parent"> {
  suite: string;
  /** The full name, which a binding takes. */
  name: string;
  /** Null where no one declaration was found. */
  file: string | null;
  line: number | null;
  endLine: number | null;
  /** What its name or a quotation in it says of the provision. */
  why?: string;
}

export function foundTest({ suite, id, source, result, parent }: PlacedTest, why?: string): FoundTest {
  const { file = null, line = null, endLine = null } = source ?? {};
  return { suite, name: id, file, line, endLine, result, parent, why };
}

/** Whether a listing is of the suite and the tests as they are now. */
export function isUpToDate(listing: SuiteResult, { command, report }: Suite, { digest }: TestSources): boolean {
  return !listing.fault && listing.command === command && listing.report === report && listing.testsDigest === digest;
}

async function listed(
  project: LoadedProject,
  name: string,
  sources: TestSources,
  query: TestsQuery,
): Promise<PlacedTest[]> {
  const suite = suiteNamed(project.config, name);
  let listing = query.refresh ? null : await lastResult({ projectId: project.id, suite: name });
  if (!listing || !isUpToDate(listing, suite, sources)) {
    query.inform?.(`Running the suite ${name}, to list its tests.`);
    listing = await runSuite(project, name, query.signal ?? new AbortController().signal);
  }
  if (listing.fault) {
    const output = listing.output.trimEnd().split("\n").slice(-LAST_LINES).join("\n");
    throw new InputError(`The suite ${name} listed no tests. ${listing.fault}\n${output}`.trimEnd());
  }
  for (const warning of listing.warnings) query.inform?.(`warning: ${warning}`);
  return placeTests(name, listing.tests, sources);
}

/** A suite runs only where its last listing is not of the present tests, and then by the settings that `project` has. */
export async function presentTests(project: LoadedProject, query: TestsQuery = {}): Promise<PlacedTest[]> {
  const names = query.suite === undefined ? Object.keys(project.config.suites ?? {}) : [query.suite];
  if (names.length === 0) {
    throw new InputError(
      `${CONFIG_FILE} has no suite. Add one under "suites", with the "command" that runs the tests and the JUnit "report" that it writes.`,
    );
  }
  const [{ id }, sources] = await Promise.all([
    registerProject(project, localActor()),
    readTestSources(project.folder),
  ]);
  let tests: PlacedTest[] = [];
  for (const name of names) tests = tests.concat(await listed({ ...project, id }, name, sources, query));
  return tests;
}

/** The tests that can be bound: with a provision, the likeliest first. */
export async function testsOf(project: LoadedProject, query: TestsQuery = {}): Promise<FoundTest[]> {
  const wanted = query.provision === undefined ? null : normativeProvision(project, query.provision, query.standard);
  const tests = await presentTests(project, query);
  if (!wanted) return tests.map((test) => foundTest(test));
  return candidateRanker(
    tests,
    wanted.standard,
  )(wanted.provision).map(({ test, claim }) => foundTest(test, claim?.why));
}
