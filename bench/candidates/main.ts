// How often a test that a real project binds is among the first candidates for its provision.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testsIn } from "@/server/projects/bind-tests";
import { loadProjectToJudge } from "@/server/projects/load-project";
import { ownProject } from "@/server/projects/projects";
import { testsOf } from "@/server/projects/suites/tests-of";
import { refTo } from "@/server/standards/provision-ref";
import { normativeOf } from "@/server/standards/revisions/pair";
import { RealProject } from "../real-project";

const { root } = new RealProject();
const home = (process.env.ONUS_HOME = mkdtempSync(join(tmpdir(), "onus-bench-")));
const project = await loadProjectToJudge(await ownProject(root, "bench"), "bench");
const all = await testsOf(project);
console.log(`${all.filter(({ file }) => file).length} of ${all.length} listed tests were found in the source.`);

const [ranks, start] = [new Array<number>(), performance.now()];
for (const standard of project.standards)
  for (const provision of normativeOf(standard)) {
    const bound = new Set(project.bindings.on(refTo(standard, provision), "check").flatMap(testsIn));
    if (bound.size === 0) continue;
    const ranked = await testsOf(project, { provision: provision.instanceId, standard: standard.id });
    const place = ranked.findIndex(({ name }) => bound.has(name));
    ranks.push(place < 0 ? Infinity : place + 1);
  }
console.log(
  `${ranks.length} provisions have tests. Ranking one took ${((performance.now() - start) / ranks.length).toFixed(0)} ms.`,
);
for (const first of [1, 5, 10]) {
  const found = ranks.filter((rank) => rank <= first).length;
  console.log(`A bound test is among the first ${first} for ${found}: ${((100 * found) / ranks.length).toFixed(0)}%`);
}
rmSync(home, { recursive: true, force: true });
process.exit(0);
