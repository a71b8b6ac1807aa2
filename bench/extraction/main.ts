// Prints recall and precision for each standard in FOLDER that has a list in FOLDER/expected, or a text twin.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { parseArgs } from "node:util";
import { InputError } from "@/server/platform/errors";
import type { Provision } from "@/server/standards/document";
import { readStandard } from "@/server/standards/read-standard";
import { type Row, asRows, rowsSchema, score } from "./score";

const { positionals, values } = parseArgs({ allowPositionals: true, options: { details: { type: "boolean" } } });
const [folder = ""] = positionals;
const expected = join(folder, "expected");
if (!folder || !existsSync(expected)) {
  console.error("Usage: npx tsx bench/extraction/main.ts FOLDER [--details], with reference lists in FOLDER/expected");
  process.exit(2);
}

async function provisionsOf(file: string): Promise<Provision[]> {
  return (await readStandard(readFileSync(join(folder, file)), file)).provisions;
}

function share(part: number, whole: number): string {
  return `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}

function report(file: string, reference: string, list: Row[], found: Provision[]): void {
  const { rows, provisions, missed, extra, reworded } = score(list, found);
  const matched = rows - missed.length;
  console.log(
    `${file} against ${reference}: recall ${share(matched, rows)}, precision ${share(matched, provisions)}, whole text ${share(matched - reworded.length, rows)}`,
  );
  if (!values.details) return;
  for (const row of missed) console.log(`  missed   ${row.id ?? row.section}: ${row.text}`);
  for (const each of extra) console.log(`  extra    ${each.label}: ${each.text}`);
  for (const row of reworded) console.log(`  reworded ${row.id}: ${row.text}`);
}

const lists = readdirSync(expected).filter((name) => name.endsWith(".json"));
for (const file of readdirSync(folder).filter((name) => name !== "expected")) {
  const { name } = parse(file);
  const list = lists.find((each) => `${name}-`.startsWith(`${parse(each).name}-`));
  const twin = `${name}.txt`;
  try {
    if (list) {
      const rows = rowsSchema.parse(JSON.parse(readFileSync(join(expected, list), "utf8")));
      report(file, list, rows, await provisionsOf(file));
    } else if (file !== twin && existsSync(join(folder, twin))) {
      const [own, other] = [await provisionsOf(file), await provisionsOf(twin)];
      report(file, twin, asRows(other), own);
      report(twin, file, asRows(own), other);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.log(`${file} was refused: ${error.message}`);
    process.exitCode = 1;
  }
}
