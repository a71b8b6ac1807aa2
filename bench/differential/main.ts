import { z } from "zod";
import { compare } from "./compare";
import { DIALECTS } from "./dialects";

const [total, seed] = z
  .tuple([z.coerce.number().int().min(3).default(10_000), z.coerce.number().int().default(1)])
  .parse([process.argv[2], process.argv[3]]);

const dialects = Object.entries(DIALECTS);
const table: Record<string, object> = {};
for (const [index, [name, dialect]] of dialects.entries()) {
  const { disagreements, ...counts } = await compare(dialect, Math.ceil((total - index) / dialects.length), seed);
  const decided = (100 * (counts.SATISFIED + counts.VIOLATED)) / (counts.programs - counts.failed);
  table[name] = { ...counts, decided: `${decided.toFixed(1)}%`, disagreements: disagreements.length };
  for (const disagreement of disagreements) console.error(disagreement);
  if (disagreements.length > 0) process.exitCode = 1;
}
console.table(table);
