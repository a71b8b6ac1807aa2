import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { SUBMODULE_MODE } from "@/server/platform/git/file-change";
import { fieldsOf, git, pathsWithAttribute } from "@/server/platform/git/git";
import { factsAt } from "@/server/platform/paths";
import { listSome } from "@/server/platform/words";
import { ignoredPaths } from "./dependencies";
import { RUNNER_CACHES, type TreeStore } from "./tree-store";

const LFS_POINTER = "version https://git-lfs.github.com/spec/v1";
const CODE = /\.(pyi?|[cm]?[jt]sx?|c|cc|cpp|cxx|h|hh|hpp|inc|go|rs|java|kt|rb|cs|sh)$/;
/** These languages compile a whole folder, so a file is used without being named. */
const COMPILED_BY_FOLDER = /\.(go|java|kt|cs)$/;
/** As shells, compilers and interpreters put it. */
const SPEAKS_OF_ABSENCE =
  /no such|not ?found|no module named|no rule to make|ENOENT|not exist|unresolved|no required module|is not in std|(cannot|can't|could ?n[o']t|unable to|failed to) (find|import|load|locate|open|read|resolve|stat)/i;
const DOCUMENTATION = /(^|\/)docs?\//i;

function stemOf(path: string): string {
  return basename(path).replace(/(?<=.)\..*/, "");
}

/** The word by which a program asks for a file. */
function nameOf(path: string): string {
  return CODE.test(path) ? stemOf(path) : basename(path);
}

/** Submodules that are not checked out, those of submodules included. */
async function emptySubmodules(root: string): Promise<string[]> {
  if (!existsSync(join(root, ".gitmodules"))) return [];
  const rows = fieldsOf(await git(root, ["ls-files", "-z", "--stage"])).filter((row) => row.startsWith(SUBMODULE_MODE));
  const empty: string[] = [];
  for (const path of rows.map((row) => row.slice(row.indexOf("\t") + 1))) {
    if (!existsSync(join(root, path, ".git"))) empty.push(path);
    else empty.push(...(await emptySubmodules(join(root, path))).map((inner) => `${path}/${inner}`));
  }
  return empty.filter((path) => !DOCUMENTATION.test(path));
}

async function ignoredFilesIn(root: string, folders: readonly string[]): Promise<string[]> {
  const listing = ["--literal-pathspecs", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--"];
  return fieldsOf(await git(root, [...listing, ...folders]));
}

interface Gaps {
  submodules: string[];
  pointers: string[];
  /** What git ignores in the checkout, and those files of it that the program uses. */
  ignored: string[];
  used: string[];
}

/**
 * What a project's commands may need, and its private copy lacks. A command that fails for want of it says nothing of
 * the source. It is judged from the source before the change, which so cannot excuse its own failures.
 */
export class MissingContent {
  private gaps?: Promise<Gaps>;

  constructor(
    private readonly projectRoot: string,
    private readonly store: TreeStore,
    private readonly original: string,
  ) {}

  emptySubmodules(): Promise<string[]> {
    return emptySubmodules(this.projectRoot);
  }

  private async pointers(): Promise<string[]> {
    const files = (await this.store.grep(this.original, [LFS_POINTER])).map(({ path }) => path);
    const tracked = await pathsWithAttribute(this.projectRoot, [...new Set(files)], "filter", "lfs");
    return [...tracked].filter((path) => !DOCUMENTATION.test(path));
  }

  /** A program can do without a file in silence, as when an import has a fallback. */
  private async usedAmong(ignored: readonly string[]): Promise<string[]> {
    const { files } = await this.store.paths(this.original);
    const sourceStems = new Set(files.map((path) => join(dirname(path), stemOf(path))));
    const packages = new Set(files.map((path) => dirname(path) + extname(path)));
    const candidates = ignored.filter((path) => !basename(path).startsWith(".") && extname(path) !== "");
    const hits = await this.store.grep(this.original, candidates.map(nameOf));
    const named = new Set(hits.filter(({ path }) => CODE.test(path)).map(({ word }) => word));
    return candidates.filter((path) => {
      if (!factsAt(join(this.projectRoot, path))?.isFile()) return false;
      if (COMPILED_BY_FOLDER.test(path)) return packages.has(dirname(path) + extname(path));
      // Beside `x.ts`, a mention of `x` is not one of the `x.js` that was built from it.
      return named.has(nameOf(path)) && !sourceStems.has(join(dirname(path), stemOf(path)));
    });
  }

  private async findGaps(): Promise<Gaps> {
    const listed = await ignoredPaths(this.projectRoot);
    const ignored = listed.filter((path) => !RUNNER_CACHES.some((cache) => `/${path}/`.includes(`/${cache}`)));
    const [submodules, pointers, used] = await Promise.all([
      this.emptySubmodules(),
      this.pointers(),
      this.usedAmong(ignored),
    ]);
    return { submodules, pointers, ignored, used };
  }

  private isLacking(path: string): boolean {
    return factsAt(join(this.store.workTree, path)) === null;
  }

  /** Those of `ignored` that the command names, or that it says it cannot find. */
  private async askedFor(ignored: readonly string[], command: string, output: string): Promise<string[]> {
    const complaints = output
      .split("\n")
      .filter((line) => SPEAKS_OF_ABSENCE.test(line))
      .join(" ");
    const words = new Set([/[\w-]+/g, /[\w.-]*[\w-]/g].flatMap((word) => complaints.match(word) ?? []));
    const operands = command.replace(/\brm [^;&|\n]*/g, "").match(/[\w./-]+/g) ?? [];
    const named = ignored.filter(
      (path) => words.has(nameOf(path)) || operands.some((word) => `/${word}/`.includes(`/${path}/`)),
    );
    if (named.length > 0 || words.size === 0) return named;
    // A compiler names a header, and not the folder in which it looked.
    const own = new Set((await this.store.paths(this.original)).files.map((path) => basename(path)));
    const folders = ignored.filter((path) => factsAt(join(this.projectRoot, path))?.isDirectory());
    const inside = folders.length > 0 ? await ignoredFilesIn(this.projectRoot, folders) : [];
    return inside.filter((path) => extname(path) !== "" && words.has(basename(path)) && !own.has(basename(path)));
  }

  /** Completes "it failed, and …", or is null if the copy lacks nothing that may be the cause. */
  async causeOfFailure(command: string, output: string): Promise<string | null> {
    const { submodules, pointers, ignored, used } = await (this.gaps ??= this.findGaps());
    const asked = await this.askedFor(
      ignored.filter((path) => this.isLacking(path)),
      command,
      output,
    );
    const lacking = [...new Set([...asked, ...used.filter((path) => this.isLacking(path))])];
    if (lacking.length > 0)
      return `the private copy lacks ${listSome(lacking)}, which git ignores: make it in "build_commands", or list it in "ignored_dependencies"`;
    if (submodules.length > 0)
      return `the submodule ${listSome(submodules)} is not checked out: run "git submodule update --init --recursive"`;
    if (pointers.length > 0)
      return `${listSome(pointers)} is a Git LFS pointer in place of its content: run "git lfs pull"`;
    return null;
  }
}
