import { basename, join, normalize } from "node:path";
import { parse } from "shell-quote";

export interface SimpleCommand {
  program: string;
  args: string[];
  /** Where it runs, relative to the project's root. */
  folder: string;
}

const SEPARATORS = new Set(["&&", "||", ";", "|", "|&", "&", "(", ")", "<("]);
const WRAPPERS =
  /^(env|exec|time|nice|timeout|command|sudo|xargs|npx|uv|poetry|pipenv|run|if|then|else|do|!|\d+[sm]?|\w+=.*|-.*)$/s;
const INTERPRETERS = /^(python[\d.]*|node|deno|bun|tsx|ts-node|(ba|z|da)?sh|source|\.|perl|ruby|lua|tclsh|php|awk)$/;
const SCRIPT_NAME = /\.(py|[cm]?[jt]s|sh|bash|pl|rb|lua|tcl|php|awk)$/;

function wordLists(line: string): string[][] {
  const lists: string[][] = [[]];
  let entries: ReturnType<typeof parse>;
  try {
    entries = parse(line, { PWD: "." });
  } catch {
    // shell-quote refuses some substitutions. Their words still name files.
    entries = line.split(/[\s"']+/);
  }
  for (const entry of entries) {
    if (typeof entry === "string") lists.at(-1)?.push(entry);
    else if ("pattern" in entry) lists.at(-1)?.push(entry.pattern);
    else if ("op" in entry && SEPARATORS.has(entry.op)) lists.push([]);
  }
  return lists;
}

/** The programs that a piece of shell starts. Read only to learn which files it depends on. */
export function simpleCommands(script: string, startFolder: string = "."): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let folder = startFolder;
  for (const words of script.replaceAll("\\\n", " ").split("\n").flatMap(wordLists)) {
    const start = words.findIndex((word) => word !== "" && !WRAPPERS.test(word));
    const [program, ...args] = start < 0 ? [] : words.slice(start);
    if (program === undefined) continue;
    if (program === "cd") folder = join(folder, args[0] ?? ".");
    else if (/^(ba|z|da)?sh$/.test(program) && /^-\w*c$/.test(args[0] ?? ""))
      commands.push(...simpleCommands(args[1] ?? "", folder));
    else commands.push({ program, args, folder });
  }
  return commands;
}

/** The project-relative script that a command runs: `python3 -B tests/check.py`, `./check.sh`. */
export function scriptRunBy({ program, args, folder }: SimpleCommand): string | undefined {
  const inline = args.some((arg) => /^(-[cemp]|--eval|--check)$/.test(arg));
  const interpreted = inline ? undefined : args.find((arg) => !arg.startsWith("-") && SCRIPT_NAME.test(arg));
  const script = INTERPRETERS.test(basename(program)) ? interpreted : program.includes("/") ? program : undefined;
  return script === undefined || script.startsWith("/") ? undefined : normalize(join(folder, script));
}
