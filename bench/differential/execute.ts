import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import type { Dialect } from "./programs";

const PYTHON_DRIVER = `
import sys
for path in sys.stdin.read().split():
    try:
        names = {}
        exec(open(path).read(), names)
        value = names["probe"](True)
        print(int(value) if value == int(value) else "fraction")
    except Exception:
        print("failed")
`;

const JAVASCRIPT_DRIVER = `
const { readFileSync } = require("node:fs");
for (const path of readFileSync(0, "utf8").split(" ")) {
  try {
    const value = new Function(readFileSync(path, "utf8") + "return probe(true);")();
    console.log(Number.isInteger(value) ? String(BigInt(value)) : "fraction");
  } catch {
    console.log("failed");
  }
}`;

/** One translation unit includes every program, and forgets each one's macros before the next. */
function cDriver(files: readonly string[]): string {
  const forget = ["probe", "BASE", "VERSION", "SOME", "bump"].map((name) => `#undef ${name}\n`).join("");
  return `#include <stdint.h>
#include <stdio.h>
#include <string.h>
${files.map((file, index) => `#define probe probe_${index}\n#include "${file}"\n${forget}`).join("")}
static void show(__int128 value) { printf("%s%llu\\n", value < 0 ? "-" : "", (unsigned long long)(value < 0 ? -value : value)); }
int main(void) { ${files.map((_file, index) => `show(probe_${index}(1));`).join("\n")} }
`;
}

async function outputOf(extension: Dialect["extension"], cwd: string, files: readonly string[]): Promise<string> {
  const options = { cwd, input: files.join(" ") };
  if (extension === "py") return (await execa("python3", ["-c", PYTHON_DRIVER], options)).stdout;
  if (extension === "js") return (await execa(process.execPath, ["-e", JAVASCRIPT_DRIVER], options)).stdout;
  await writeFile(join(cwd, "driver.c"), cDriver(files));
  await execa("cc", ["-w", "-o", "driver", "driver.c"], { cwd });
  return (await execa(join(cwd, "driver"))).stdout;
}

/** A value that is not a whole number, or a program that threw. */
export type Observed = bigint | "fraction" | "failed";

/** Runs the programs in one process, with the flag set. */
export async function execute(
  extension: Dialect["extension"],
  folder: string,
  files: readonly string[],
): Promise<Observed[]> {
  const lines = (await outputOf(extension, folder, files)).split(/\r?\n/);
  if (lines.length !== files.length) throw new Error(`${files.length} programs printed ${lines.length} lines.`);
  return lines.map((line) => (line === "fraction" || line === "failed" ? line : BigInt(line)));
}
