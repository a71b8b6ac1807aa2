import { SCRIPT_FILE } from "./runner";

const PREFIX = "source:";
/** Stands for the part of a title that is known only when the test runs. */
const UNKNOWN = "…";

/** Names a test by where it is declared, which needs no run: `source:tests/test_pump.py > TestPump > test_limit`. */
export function sourceName(file: string, names: readonly string[]): string {
  return [`${PREFIX}${file}`, ...names].join(" > ").replaceAll("\0", UNKNOWN);
}

/** Undefined for any other kind of name. */
export function fileOfSourceName(name: string): string | undefined {
  return name.startsWith(PREFIX) ? name.slice(PREFIX.length).split(" > ")[0] : undefined;
}

/** Near enough to the runner's own name to select the test by. Undefined where that cannot be told. */
export function nameToSelect(name: string): string | undefined {
  const file = fileOfSourceName(name);
  if (file === undefined) return name;
  const names = name.split(" > ").slice(1);
  const own = names.at(-1);
  if (file.endsWith(".py")) return `${file.slice(0, -3).replaceAll("/", ".")} > ${own}`;
  if (file.endsWith(".java")) return `${names.slice(0, -1).join("$")} > ${own}`;
  if (file.endsWith(".go")) return names.join("/");
  if (file.endsWith(".rs")) return own;
  return SCRIPT_FILE.test(file) && !name.includes(UNKNOWN) ? `${file} > ${own}` : undefined;
}
