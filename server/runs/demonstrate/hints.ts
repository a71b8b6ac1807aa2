import { caught, InputError } from "@/server/platform/errors";
import { candidateRanker } from "@/server/projects/suites/candidates";
import { presentTests } from "@/server/projects/suites/tests-of";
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
  const tests = await presentTests(project, { signal: run.log.signal }).catch(caught(InputError, () => []));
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
