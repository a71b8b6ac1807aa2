// Times a step on the Topologies screen's server: laying a new board out four times, and evaluating one that is kept.
import { openLab } from "@/server/boards/lab/lab";
import { LIFE } from "@/server/boards/lab/life";
import { boardAt } from "@/server/boards/lab/timeline";
import { withTempFolder } from "@/server/platform/remove-folder";
import { middle } from "../timing";

await withTempFolder("onus-bench-", async (home) => {
  process.env.ONUS_HOME = home;
  for (const name of ["A new board", "A kept board"]) {
    const times: number[] = [];
    for (const place of LIFE.keys()) {
      const start = performance.now();
      const lab = await openLab(boardAt(LIFE, place));
      times.push(Math.round(performance.now() - start));
      if (lab.some(({ clauses }) => Object.values(clauses).some(({ result }) => result === "fails")))
        throw new Error(`A clause fails at moment ${place + 1}.`);
    }
    console.log(`${name}: median ${middle(times)} ms, at most ${Math.max(...times)} (${times.length} steps)`);
  }
});
