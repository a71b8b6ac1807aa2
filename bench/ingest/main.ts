// Times `onus standard add` as a whole process, beside Doorstop and pdfjs alone. Build the command line first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";
import { readStandard } from "@/server/standards/read-standard";
import { RULES_A_PAGE, longPdf } from "./long-pdf";
import { type Cost, compare, costOf, judged, median } from "../timing";

/** With rfc9000.txt and any PDFs. */
const [folder, rounds = "3"] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
const added = z.object({ provisions: z.number() });
let documents = 0;

const repeated = (measure: () => Cost): Cost => median(Array.from({ length: Number(rounds) }, measure));

/** A quick wrong answer is no result. */
function ingest(file: string, provisions?: number): Cost {
  const node = [process.execPath, "--import", packagePath("bench/peak-memory.mjs")];
  const add = ["standard", "add", file, "--id", `DOC-${++documents}`, "--revision", "1", "--json"];
  const cost = costOf([...node, packagePath("bin/onus.mjs"), ...add], scratch);
  const found = added.parse(JSON.parse(cost.output.slice(0, cost.output.lastIndexOf("}") + 1))).provisions;
  if (found !== (provisions ?? found)) throw new Error(`${file} gave ${found} provisions, not ${provisions}.`);
  return cost;
}

function doorstopImport(texts: string[]): Cost {
  const root = mkdtempSync(join(scratch, "doorstop-"));
  const rows = texts.map((text, index) => `REQ${index + 1},"${text.replaceAll('"', '""')}"`);
  writeFileSync(join(root, "rows.csv"), ["uid,text", ...rows].join("\n"));
  costOf(["git", "init", "--quiet"], root);
  costOf(["doorstop", "create", "REQ", "reqs"], root);
  const cost = costOf(["doorstop", "import", "rows.csv", "REQ"], root);
  const items = readdirSync(join(root, "reqs")).filter((name) => name.startsWith("REQ")).length;
  if (items !== texts.length) throw new Error(`Doorstop imported ${items} of ${texts.length} rows.`);
  return cost;
}

function againstPdfjs(file: string, provisions?: number): Cost {
  const cost = repeated(() => ingest(file, provisions));
  const alone = repeated(() => costOf([process.execPath, packagePath("bench/ingest/pdfjs-alone.mjs"), file], scratch));
  compare([basename(file), cost], ["pdfjs alone", alone], 2);
  return cost;
}

function generated(pages: number): Cost {
  const file = join(scratch, `${pages}-pages.pdf`);
  writeFileSync(file, longPdf(pages));
  return againstPdfjs(file, pages * RULES_A_PAGE);
}

async function realDocuments(folder: string): Promise<void> {
  const rfc = resolve(folder, "rfc9000.txt");
  const { provisions } = await readStandard(readFileSync(rfc), rfc);
  const texts = provisions.filter((each) => each.modality !== null).map((each) => each.text);
  // The first use creates the database, as `doorstop create` does its document. Neither is timed.
  ingest(rfc);
  const ours = repeated(() => ingest(rfc));
  const version = spawnSync("doorstop", ["--version"], { encoding: "utf8" });
  if (version.error) console.log(`RFC 9000: ${ours.seconds} s. doorstop is not on the PATH, so there is no ratio.\n`);
  else {
    const theirs = repeated(() => doorstopImport(texts));
    compare([`RFC 9000, ${texts.length} provisions`, ours], [version.stdout.trim(), theirs], 0.2);
  }

  for (const name of readdirSync(folder).filter((each) => each.endsWith(".pdf"))) againstPdfjs(resolve(folder, name));
}

try {
  if (folder) await realDocuments(folder);
  else console.log("RFC 9000 is left out. Name a folder that holds rfc9000.txt, with --standards FOLDER.\n");
  const [short, long] = [generated(200), generated(2000)];
  compare(["2,000 pages", long], ["200 pages", short], 11);
  const peak = Math.max(...[...long.output.matchAll(/peak memory (\d+)/g)].map((match) => Number(match[1]))) / 1024;
  console.log(`Peak memory at 2,000 pages: ${Math.round(peak)} MB; the target of 1 GB is ${judged(peak < 1000)}.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
