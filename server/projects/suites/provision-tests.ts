import { refTo } from "@/server/standards/provision-ref";
import { suiteChecksOn, testsIn } from "../bind-tests";
import { isDecisive } from "../config/config";
import { loadProject } from "../load-project";
import { getProject } from "../projects";
import { termsFor } from "./by-wording";
import { candidateRanker, placeTests, type Candidate } from "./candidates";
import { normativeProvision, type ProvisionAt } from "./look-up";
import { matcher } from "./matches";
import { lastResult } from "./results";
import { readTestSources } from "./test-sources";
import { foundTest, isUpToDate, type FoundTest } from "./tests-of";

export interface CandidateTest extends FoundTest {
  /** Its name gives the provision's label, and it quotes other words. */
  isOutdated: boolean;
}

export interface BoundTest extends Omit<CandidateTest, "suite" | "result" | "parent"> {
  /** Null in a check that has a command of its own. */
  suite: string | null;
  /** Null where no listing has it by this name. */
  result: FoundTest["result"] | null;
  decisive: boolean;
  /** Only a suite's line is edited here. */
  boundBy: "line" | "check" | "annotation";
}

export interface ProvisionTests {
  bound: BoundTest[];
  /** The likeliest of those that are not bound, and that match the search. */
  candidates: CandidateTest[];
  matching: number;
  /** What the ranking looked for, to mark in the source. */
  terms: string[];
  suites: { name: string; listing: "none" | "outdated" | "current" }[];
}

function candidateTest({ test, claim }: Candidate): CandidateTest {
  return { ...foundTest(test, claim?.why), isOutdated: claim?.isOutdated ?? false };
}

/** From the last listings. It runs nothing, and gives the places of tests without their source. */
export async function provisionTests(
  at: ProvisionAt & { search: string; limit: number },
  actor: string,
): Promise<ProvisionTests> {
  const project = await loadProject(await getProject(at.projectId), actor);
  const { standard, provision } = normativeProvision(project, at.provision, at.standard);
  const sources = await readTestSources(project.folder);
  const listings = await Promise.all(
    Object.entries(project.config.suites ?? {}).map(async ([name, suite]) => {
      const last = await lastResult({ projectId: project.id, suite: name });
      const listing = !last || last.fault ? "none" : isUpToDate(last, suite, sources) ? "current" : "outdated";
      return { name, listing, tests: placeTests(name, last?.tests ?? [], sources) } as const;
    }),
  );
  const listed = listings.flatMap(({ tests }) => tests);
  const ranked = candidateRanker(listed, standard)(provision);

  const ref = refTo(standard, provision);
  const bound = project.bindings.on(ref, "check").flatMap((check) => {
    const { suite = null } = check.entry;
    const isLine = suite !== null && suiteChecksOn(project, ref, suite).includes(check);
    return testsIn(check).map((name): BoundTest => {
      const source = sources.find(name);
      const known = ranked.find(
        ({ test }) => test.suite === suite && (check.annotation ? source && test.source === source : test.id === name),
      );
      const { file = null, line = null, endLine = null } = source ?? {};
      return {
        ...(known ? candidateTest(known) : { name, file, line, endLine, result: null, isOutdated: false }),
        suite,
        decisive: isDecisive(check.entry),
        boundBy: isLine ? "line" : check.annotation ? "annotation" : "check",
      };
    });
  });
  const matches = matcher(at.search);
  const open = ranked.filter(
    ({ test: { suite, id, parent, source } }) =>
      !bound.some((each) => each.suite === suite && [id, parent].includes(each.name)) &&
      matches(`${id} ${source?.file ?? ""}`),
  );
  return {
    bound,
    candidates: open.slice(0, at.limit).map(candidateTest),
    matching: open.length,
    terms: termsFor(standard, provision),
    suites: listings.map(({ name, listing }) => ({ name, listing })),
  };
}
