// Times controls and counterexamples on a real project, against its bare suite. It rewrites that project's onus.json
// while it runs. Build the command line first.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { RealProject, showAgainst } from "../real-project";
import { middle } from "../timing";

const resultSchema = z.object({
  constraints: z.array(
    z.object({ strength: z.string().nullable(), counterexamples: z.array(z.object({ outcome: z.string() })) }),
  ),
});

const project = new RealProject();
const file = join(project.root, "onus.json");
const written = readFileSync(file);
const home = mkdtempSync(join(tmpdir(), "onus-bench-"));

function verify(): { seconds: number; found: string } {
  const { seconds, stdout } = project.onus(home, "verify");
  const words = resultSchema
    .parse(JSON.parse(stdout))
    .constraints.flatMap(({ strength, counterexamples }) =>
      [strength ?? [], counterexamples.map(({ outcome }) => outcome)].flat(),
    );
  const found = [...new Set(words)].sort().map((word) => `${words.filter((each) => each === word).length} ${word}`);
  return { seconds, found: found.join(", ") };
}

try {
  writeFileSync(file, JSON.stringify({ ...project.settings, normative_counterexamples: [] }));
  // These warm the caches, and store the standard.
  project.bareSuites();
  project.onus(home, "classify", "Verify it.");
  const all = Array.from({ length: project.rounds }, () => {
    rmSync(join(home, "trials"), { recursive: true, force: true });
    return { suite: project.bareSuites(), fresh: verify(), reused: verify() };
  });
  const suite = middle(all.map((round) => round.suite));
  const [fresh = NaN, reused = NaN] = (["fresh", "reused"] as const).map((key) =>
    middle(all.map((round) => round[key].seconds)),
  );
  console.log(`The bare suite: ${suite.toFixed(2)} s`);
  showAgainst(suite, `verify, with a fresh control (${all[0]?.fresh.found})`, fresh, 1.6);
  showAgainst(suite, `verify, with a reused control (${all[0]?.reused.found})`, reused, 1.2);

  writeFileSync(file, written);
  const count = project.settings.normative_counterexamples.length;
  const challenged = count > 0 && verify();
  if (challenged)
    showAgainst(suite, `each counterexample (${challenged.found})`, (challenged.seconds - reused) / count, 0.2);
} finally {
  writeFileSync(file, written);
  rmSync(home, { recursive: true, force: true });
}
