// What a request that names many things costs beside one that names one, as the New run screen previews it.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadProjectToJudge } from "@/server/projects/load-project";
import { newProject } from "@/server/projects/project";
import { previewRequest } from "@/server/runs/preview";
import { MAX_REQUEST_CHARACTERS } from "@/server/runs/submit";
import { makeRepository } from "../../e2e/support/repository";
import { judged, middle } from "../timing";

const MANY = 1000;
const ROUNDS = 41;
const MOST_RATIO = 3;

const [folder] = process.argv.slice(2);
if (!folder) {
  console.log("Skipped: it needs --standards FOLDER, with rfc9000.txt.");
  process.exit(0);
}
const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
process.env.ONUS_HOME = join(scratch, "home");

/** Each round has other words, so that nothing is remembered from the round before. */
async function preview(root: string, names: string[], round: number): Promise<{ ms: number; cited: number }> {
  const request = `Fix file${round}.c per ${names.join(" ")}`;
  if (request.length > MAX_REQUEST_CHARACTERS) throw new Error("The request is over the limit.");
  const start = performance.now();
  const answer = await previewRequest(newProject(root), request, "bench");
  JSON.stringify(answer);
  if (answer.problem) throw new Error(answer.problem);
  return { ms: performance.now() - start, cited: answer.citations.length };
}

try {
  const root = makeRepository(join(scratch, "project"), {
    "rfc9000.txt": readFileSync(join(folder, "rfc9000.txt"), "utf8"),
    "onus.json": JSON.stringify({ standards: [{ id: "RFC9000", revision: "1", path: "rfc9000.txt" }] }),
  });
  const { provisions = [], sections = [] } =
    (await loadProjectToJudge(newProject(root), "bench")).standards[0]?.document ?? {};
  const many = (name: (at: number) => string): string[] => Array.from({ length: MANY }, (_, at) => name(at));
  const numbers = sections.map(({ number }) => number).filter((number) => /^\d+\.\d/.test(number));
  const numberAt = (at: number): string => numbers[at % numbers.length] ?? "";
  const labelAt = (at: number): string => provisions[at % provisions.length]?.label.split(" ")[1] ?? "";
  const phrases = provisions.flatMap(({ text }) => text.match(/(?<= )[a-z]+ [a-z]+ [a-z]+(?= )/g) ?? []);
  const requests: Record<string, string[]> = {
    "quotations that it lacks": many((at) => `"it must send ${at}"`),
    "quotations that it has": [...new Set(phrases)]
      .filter(({ length }) => length <= 16)
      .slice(0, MANY)
      .map((words) => `"${words}"`),
    labels: many((at) => `${labelAt(at)};`),
    "ranges of labels": many((at) => `${labelAt(at)}..${labelAt(at + 20)};`),
    sections: many((at) => `§${numberAt(at)};`),
    "ranges of sections": many((at) => `§§${1 + (at % 21)}-${numberAt(at * 7)};`),
  };
  for (const [kind, names] of Object.entries(requests)) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push({ one: await preview(root, names.slice(0, 1), round), all: await preview(root, names, round) });
    const [one, all] = [middle(rounds.map(({ one }) => one.ms)), middle(rounds.map(({ all }) => all.ms))];
    const cited = rounds[0]?.all.cited;
    if ((cited === 0) !== kind.endsWith("lacks")) throw new Error(`${kind}: ${cited} provisions were cited.`);
    console.log(`${names.length} ${kind}, citing ${cited}: ${all.toFixed(1)} ms; one: ${one.toFixed(1)} ms`);
    console.log(
      `  ratio ${(all / one).toFixed(2)} (${judged(all / one < MOST_RATIO)}); the target is under ${MOST_RATIO}`,
    );
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
