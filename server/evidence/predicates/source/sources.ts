import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { extensionOf, isProgram } from "../languages/registry";
import { countMentions, type Name } from "../names";
import { Refusal } from "../refusal";
import type { Scope, SourceTree } from "./scope";
import { lineAt, parseSource, type ParseResult, type SourceFile, type SourceText } from "./source-file";

const LARGEST_SEARCHED_FILE = 32 * 1024 * 1024;
const FILES_READ_AT_ONCE = 32;
const LONGEST_TURN_MS = 10;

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

async function readEntry(root: string, path: string): Promise<Entry> {
  const handle = await open(join(root, path), constants.O_RDONLY | constants.O_NOFOLLOW);
  try {
    if (!isProgram(path)) {
      const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0);
      if (buffer.toString() !== "#!") return { path, text: "" };
    }
    const { size } = await handle.stat();
    if (size > LARGEST_SEARCHED_FILE) return { path, text: "", tooLarge: true };
    const bytes = await handle.readFile();
    // Not fatal: a Latin-1 name in a comment must not stop a file from being read.
    const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes).replaceAll("\r\n", "\n");
    const unescaped = unescape(text);
    return { path, text, unescaped: unescaped === text ? undefined : unescaped };
  } finally {
    await handle.close();
  }
}

/** The programs of one tree. Each is read, and parsed, at most once and only when it is needed. */
export class Sources {
  private readonly entries = new Map<string, Promise<Entry>>();
  private listed?: string[];
  private macroNames?: Promise<Set<string>>;
  private turnStarted = performance.now();

  constructor(
    readonly tree: SourceTree,
    private readonly signal?: AbortSignal,
  ) {}

  private get programs(): string[] {
    return (this.listed ??= this.tree.files.filter((path) => isProgram(path) || extensionOf(path) === "").sort());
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
    for await (const entry of this.read(scope)) {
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
      const mention = lineAt(entry, entry.text.slice(0, offset).split("\n").length - 1);
      const reason = `\`${entry.path}\` mentions \`${entry.text.match(name.mention)?.[0]}\` but ${result.problem}`;
      throw new Refusal(reason, [result.line ?? mention]);
    }
  }

  private async findMacros(): Promise<Set<string>> {
    const names = new Set<string>();
    for await (const { text } of this.read({ includes: () => true })) {
      for (const [, name = ""] of text.matchAll(/#\s*define\s+(\w+)/g)) names.add(name);
    }
    return names;
  }

  private async *read(scope: Pick<Scope, "includes">): AsyncGenerator<Entry> {
    for (let start = 0; start < this.programs.length; start += FILES_READ_AT_ONCE) {
      await this.pause();
      const paths = this.programs.slice(start, start + FILES_READ_AT_ONCE).filter((path) => scope.includes(path));
      yield* await Promise.all(paths.map((path) => this.entryOf(path)));
    }
  }

  private entryOf(path: string): Promise<Entry> {
    const entry = this.entries.get(path) ?? readEntry(this.tree.root, path);
    this.entries.set(path, entry);
    return entry;
  }
}
