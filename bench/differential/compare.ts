import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { evaluatePredicates } from "@/server/engine/evidence/predicates/evaluate";
import { provisionStating } from "@/tests/support/predicates";
import { execute } from "./execute";
import { generateProgram, type Dialect } from "./programs";
import { Random } from "./random";
import { generateStatement } from "./statements";

export interface Comparison {
  programs: number;
  /** Programs that threw, and so have no value to compare. */
  failed: number;
  SATISFIED: number;
  VIOLATED: number;
  DECLINED: number;
  disagreements: string[];
}

/** Generates programs, runs them, and holds each finding against the value that the program really had. */
export async function compare(dialect: Dialect, count: number, seed: number): Promise<Comparison> {
  const random = new Random(seed);
  const programs = Array.from({ length: count }, (_, index) => ({
    ...generateProgram(random, dialect),
    file: `p${index}.${dialect.extension}`,
  }));
  const result: Comparison = { programs: count, failed: 0, SATISFIED: 0, VIOLATED: 0, DECLINED: 0, disagreements: [] };
  const root = await mkdtemp(join(tmpdir(), "onus-differential-"));
  try {
    for (const { file, source } of programs) await writeFile(join(root, file), source);
    const observed = await execute(
      dialect.extension,
      root,
      programs.map(({ file }) => file),
    );

    for (const [index, program] of programs.entries()) {
      const real = observed[index] ?? "failed";
      if (real === "failed") {
        result.failed += 1;
        continue;
      }
      const { text, holds } = generateStatement(random, program, real === "fraction" ? 0n : real);
      const tree = { root, files: [program.file], links: [] };
      for (const finding of await evaluatePredicates(tree, [{ provision: provisionStating(text) }])) {
        result[finding.outcome] += 1;
        if (finding.outcome === "DECLINED") continue;
        const agrees =
          real !== "fraction" &&
          holds(real) === (finding.outcome === "SATISFIED") &&
          finding.found.split(", ").includes(String(real));
        if (!agrees)
          result.disagreements.push(
            `${text}\n${finding.outcome} with ${finding.found}; really ${real}\n${program.source}`,
          );
      }
    }
    return result;
  } finally {
    await rm(root, { recursive: true });
  }
}
