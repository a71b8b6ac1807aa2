import { caught, InputError } from "@/server/platform/errors";
import { candidateRanker, placeTests } from "@/server/projects/suites/candidates";
import { lastResult } from "@/server/projects/suites/results";
import { readTestSources } from "@/server/projects/suites/test-sources";
import { testsOf } from "@/server/projects/suites/tests-of";
import { loadWithSettings } from "../gate/proposed-settings";
import type { Case } from "./draft";
import type { Workbench } from "./workbench";

const CANDIDATES = 4;

/** What the author is first told of each provision: why its tests fall short, and which others to read. */
export async function hintsFor(bench: Workbench): Promise<(each: Case) => string[]> {
  const { run, prepared, standard, cases } = bench;
  const remarkOn = ({ remark }: Case): string[] => (remark ? [remark] : []);
  if (cases.every(({ had }) => had.includes("BIND"))) return remarkOn;
  const project = await loadWithSettings(prepared.project, Buffer.from(bench.settings([])));
  // A project may have no test yet.
  const listed = await testsOf(project, { signal: run.log.signal }).catch(caught(InputError, () => []));
  const sources = await readTestSources(project.folder);
  const tests = [];
  for (const suite of new Set(listed.map(({ suite }) => suite)))
    tests.push(...placeTests(suite, (await lastResult({ projectId: project.id, suite }))?.tests ?? [], sources));
  const rank = candidateRanker(tests, standard);
  return (each) => {
    const provision = standard.provision(each.provision.instanceId);
    const candidates = (provision ? rank(provision) : [])
      .slice(0, CANDIDATES)
      .map(({ test: { id, source } }) => `${id}${source ? ` (${source.file}:${source.line})` : ""}`);
    return [
      ...remarkOn(each),
      ...(candidates.length > 0
        ? [["Tests with like words, most of them beside the point:", ...candidates].join("\n")]
        : []),
    ];
  };
}
