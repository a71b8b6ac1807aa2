import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { basename, isAbsolute, join, relative, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { isInside } from "@/server/platform/paths";
import type { CommandResult } from "@/server/platform/processes/command-result";
import { MEGABYTE } from "@/server/platform/read-file";
import { allowedPaths } from "@/server/platform/sandbox/grants";
import { cached } from "../cached";
import { reachedBy } from "../check-inputs";
import { simpleCommands } from "../shell-words";

const MAX_SOURCE_BYTES = 16 * MEGABYTE;

/** All that can be asked of a suite's run beside its report: the command, what it printed, and the source. */
export class SuiteRun {
  readonly output: string;
  readonly exitCode: number | null;
  /** One run can write hundreds of reports. */
  private readonly texts = new Map<string, string | null>();
  private readonly known: { script?: string; files?: string[]; roots?: string[] } = {};

  constructor(
    private readonly result: Pick<CommandResult, "command" | "exitCode" | "output">,
    readonly root: string,
    /** The path by which the command knew `root`. */
    private readonly commandRoot: string,
    private readonly projectFiles: readonly string[],
  ) {
    this.output = result.output;
    this.exitCode = result.exitCode;
  }

  /** A line for each program that the command runs, through npm, make or a shell script too. Then the command itself. */
  get script(): string {
    const { command } = this.result;
    return (this.known.script ??= [
      ...reachedBy(simpleCommands(command), this.root).map(({ program, args }) => [program, ...args].join(" ")),
      command,
    ].join("\n"));
  }

  get isOutputWhole(): boolean {
    return !this.output.includes(" characters left out]");
  }

  /** A pipe or a later command can hide the runner's exit code. */
  get mayHaveFailed(): boolean {
    return this.exitCode !== 0 || /[|;\n]/.test(this.result.command);
  }

  /** The project's files, and those of any folder outside it that the operator allows and the command names. */
  get files(): string[] {
    return (this.known.files ??= [
      ...this.projectFiles,
      ...allowedPaths()
        .filter((folder) => this.script.includes(`/${basename(folder)}`) && lstatSync(folder).isDirectory())
        .flatMap((cwd) =>
          globSync("**", { cwd, absolute: true, ignore: ["**/node_modules"], followSymbolicLinks: false }),
        ),
    ]);
  }

  /** A path that the runner printed, as `files` would have it. */
  pathOf(printed: string): string {
    const path = resolve(this.commandRoot, printed);
    return isInside(this.commandRoot, path) ? relative(this.commandRoot, path) : path;
  }

  /** Null where there is no such file, or it lies outside what the operator allows. */
  read(path: string): string | null {
    return cached(this.texts, path, () => this.readFromDisk(path));
  }

  private readFromDisk(path: string): string | null {
    try {
      const real = realpathSync(isAbsolute(path) ? path : join(this.root, path));
      const roots = (this.known.roots ??= [realpathSync(this.root), ...allowedPaths()]);
      const facts = lstatSync(real);
      const readable = facts.isFile() && facts.size <= MAX_SOURCE_BYTES && roots.some((root) => isInside(root, real));
      return readable ? readFileSync(real, "utf8") : null;
    } catch {
      return null;
    }
  }

  /** The text of each file whose path matches. */
  textsOf(pattern: RegExp): string[] {
    return this.files.flatMap((path) => (pattern.test(path) ? (this.read(path) ?? []) : []));
  }
}
