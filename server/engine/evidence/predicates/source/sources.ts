import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { cached } from "../../cached";
import { isTestFile } from "../../test-files";
import { extensionOf, isProgram, languagesOf } from "../languages/registry";
import { countMentions, type Name } from "../names";
import { Refusal } from "../refusal";
import { importLines } from "./imports";
import type { Scope, SourceTree } from "./scope";
import { lineAtOffset, parseSource, type ParseResult, type SourceFile, type SourceText } from "./source-file";

const LARGEST_SEARCHED_FILE = 32 * 1024 * 1024;
const FILES_READ_AT_ONCE = 32;
const LONGEST_TURN_MS = 10;
const BUILD_FILE =
  /(^|\/)((GNU)?makefile[^/]*|CMakeLists\.txt|meson\.build|configure\.ac|BUILD|Kbuild|SCons\w+|Dockerfile|justfile|setup\.py|build\.(rs|zig)|(onus|CMakePresets)\.json|compile_flags\.txt)$|\.(mk|mak|cmake|bazel|bzl|gn|gypi?|ninja|pro|vcxproj|props|gradle|ini|toml|ya?ml|sh|bat)$/i;

interface Entry extends SourceText {
  tooLarge?: boolean;
  /** The text as a compiler may see it, when escapes or look-alike letters make that differ. */
  unescaped?: string;
  parsed?: Promise<ParseResult>;
}

function unescape(text: string): string {
  return text
    .replace(/\\(?:u+00|u\{0*|x)([3-7][\da-f])\}?/gi, (_escape, code: string) =>
      String.fromCharCode(parseInt(code, 16)),
    )
    .replaceAll("\\\n", "")
    .normalize("NFKC");
}

function isListed(path: string): boolean {
  return isProgram(path) || extensionOf(path) === "";
}

function entryFrom(path: string, bytes: Uint8Array): Entry {
  if (bytes.length > LARGEST_SEARCHED_FILE) return { path, text: "", tooLarge: true };
  // Not fatal: a Latin-1 name in a comment must not stop a file from being read.
  const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes).replaceAll("\r\n", "\n");
  const unescaped = unescape(text);
  return { path, text, unescaped: unescaped === text ? undefined : unescaped };
}

async function readEntry(root: string, path: string, isText = isProgram(path)): Promise<Entry> {
  const handle = await open(join(root, path), constants.O_RDONLY | constants.O_NOFOLLOW);
  try {
    if (!isText) {
      const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0);
      if (buffer.toString() !== "#!") return { path, text: "" };
    }
    const { size } = await handle.stat();
    return size > LARGEST_SEARCHED_FILE ? { path, text: "", tooLarge: true } : entryFrom(path, await handle.readFile());
  } finally {
    await handle.close();
  }
}

/** The programs of one tree. Each is read, and parsed, at most once and only when it is needed. */
export class Sources {
  /** The files that the change touched, in a language that a predicate reads. */
  readonly changed: ReadonlySet<string>;
  private readonly entries = new Map<string, Promise<Entry>>();
  private readonly builds = new Map<string, Promise<Entry>>();
  private readonly imported = new WeakMap<Scope, Promise<Set<string>[]>>();
  private listed?: string[];
  private present?: Set<string>;
  private before?: Sources;
  private macroNames?: Promise<Set<string>>;
  private turnStarted = performance.now();

  constructor(
    readonly tree: SourceTree,
    private readonly signal?: AbortSignal,
    private readonly load = (path: string): Promise<Entry> => readEntry(tree.root, path),
  ) {
    const { added = [], altered = [] } = tree.change ?? {};
    this.changed = new Set([...added, ...altered].filter((path) => languagesOf(path).length > 0));
  }

  private get programs(): string[] {
    return (this.listed ??= this.tree.files.filter(isListed).sort());
  }

  /** The tree before the change, if that touched a program. */
  get earlier(): Sources | undefined {
    const { root, files, links, change } = this.tree;
    if (!change || this.changed.size === 0) return undefined;
    if (this.before) return this.before;
    const altered = change.altered.filter((path) => this.changed.has(path));
    const tree = { root, links, files: [...files.filter((path) => !this.changed.has(path)), ...altered] };
    let contents: Promise<Uint8Array[]> | undefined;
    return (this.before = new Sources(tree, this.signal, async (path) => {
      if (!this.changed.has(path)) return this.entryOf(path);
      const all = await (contents ??= change.readEarlier(altered));
      return entryFrom(path, all[altered.indexOf(path)] ?? new Uint8Array());
    }));
  }

  has(path: string): boolean {
    return (this.present ??= new Set(this.programs)).has(path);
  }

  async textAt(path: string): Promise<string> {
    return this.has(path) ? (await this.entryOf(path)).text : "";
  }

  /** As much of a file as can be parsed. */
  async fileAt(path: string): Promise<SourceFile | undefined> {
    if (!this.has(path)) return undefined;
    const entry = await this.entryOf(path);
    const result = await (entry.parsed ??= parseSource(entry));
    return "file" in result ? result.file : result.partial;
  }

  /** Lets the server answer other requests, and a cancellation land. */
  async pause(): Promise<void> {
    if (performance.now() - this.turnStarted > LONGEST_TURN_MS) {
      await nextTurn();
      this.turnStarted = performance.now();
    }
    this.signal?.throwIfAborted();
  }

  /** The names that any program defines as a macro. Tests are included, as a header may sit among them. */
  macros(): Promise<Set<string>> {
    return (this.macroNames ??= this.findMacros());
  }

  /** Refuses on reaching a file that may mention the name and cannot be read. */
  async *mentioning(scope: Scope, name: Name): AsyncGenerator<SourceFile> {
    for await (const entry of this.texts(scope)) {
      if (entry.tooLarge) throw new Refusal(`\`${entry.path}\` is too large to search (over 32 MiB)`);
      if (entry.unescaped && countMentions(entry.unescaped, name) > countMentions(entry.text, name)) {
        throw new Refusal(`\`${entry.path}\` spells the name with escapes or look-alike letters`);
      }
      const offset = entry.text.search(name.mention);
      if (offset < 0) continue;
      const result = await (entry.parsed ??= parseSource(entry));
      if ("file" in result) {
        yield result.file;
        continue;
      }
      const mention = lineAtOffset(entry, offset);
      const reason = `\`${entry.path}\` mentions \`${entry.text.match(name.mention)?.[0]}\` but ${result.problem}`;
      throw new Refusal(reason, [result.line ?? mention]);
    }
  }

  /** For finding uses, where a file that cannot be read hides nothing that would count in a value's favour. */
  async *searching(scope: Scope, name: Name): AsyncGenerator<SourceFile> {
    for await (const { path, text } of this.texts(scope)) {
      const file = text.search(name.mention) >= 0 && (await this.fileAt(path));
      if (file) yield file;
    }
  }

  /** The words of each import in scope. */
  imports(scope: Scope): Promise<Set<string>[]> {
    return cached(this.imported, scope, async () => {
      const lines: Set<string>[][] = [];
      for await (const { text } of this.texts(scope)) lines.push(importLines(text));
      return lines.flat();
    });
  }

  async *buildFiles(): AsyncGenerator<SourceText> {
    for (const path of this.tree.files.filter((each) => BUILD_FILE.test(each) && !isTestFile(each))) {
      yield cached(this.builds, path, () => readEntry(this.tree.root, path, true));
    }
  }

  private async findMacros(): Promise<Set<string>> {
    const names = new Set<string>();
    for await (const { text } of this.texts({ includes: () => true })) {
      for (const [, name = ""] of text.matchAll(/#\s*define\s+(\w+)/g)) names.add(name);
    }
    return names;
  }

  async *texts(scope: Pick<Scope, "includes">): AsyncGenerator<Entry> {
    for (let start = 0; start < this.programs.length; start += FILES_READ_AT_ONCE) {
      await this.pause();
      const paths = this.programs.slice(start, start + FILES_READ_AT_ONCE).filter((path) => scope.includes(path));
      yield* await Promise.all(paths.map((path) => this.entryOf(path)));
    }
  }

  private entryOf(path: string): Promise<Entry> {
    return cached(this.entries, path, this.load);
  }
}
