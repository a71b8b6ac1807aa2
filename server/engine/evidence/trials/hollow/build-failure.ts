import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";

/** The start of a line tells what it is, and a minified source line can be very long. */
const MAX_LINE_LENGTH = 1000;

interface Output {
  lines: readonly string[];
  edited: readonly string[];
  namesEdited(text: string): boolean;
}

/** Each gives the numbers of the lines that show a failure. */
type Reader = (output: Output) => number[];

/** Lines that only a compiler, a linker or a loader prints. */
const UNMISTAKABLE: readonly RegExp[] = [
  // gcc, clang and linkers. A failed assertion has no column.
  /^\S[^:]*:\d+:\d+: (fatal )?error: /,
  /^(\S*[/-])?(cc1|cc1plus|gcc|g\+\+|cc|c\+\+|clang(\+\+)?|collect2|ld(\.\w+)?)(-\d+)?: (fatal )?error: /,
  /: (undefined reference to|multiple definition of) [`'‘]/,
  /^(\S*\/)?ld(\.\w+)?: (cannot find|symbol\(s\) not found)|^Undefined symbols for architecture/,
  /: (error while loading shared libraries|symbol lookup error): /,
  // Go. A test's log is indented, and has no column.
  /^(vet: )?[^\s:]+\.go:\d+:\d+: /,
  /^FAIL\s+\S+ \[(build|setup) failed\]/,
  // Java.
  /^(\[\w+\] )?\s*\S[^:]*\.java:(\d+: error: |\[\d+,\d+\] (?<=^\[ERROR\].*))/,
  /^error: warnings found and -Werror specified|^\[ERROR\] COMPILATION ERROR/,
  /^Execution failed for task '\S*:compile\w*Java'/,
  // tsc and ts-jest.
  /^\s*\S.*(\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: |^error TS\d+: /,
  // esbuild and vitest.
  /^\S[^:]*:\d+:\d+: ERROR: |^\s*(\w*Error: )?(Transform|Build) failed with \d+ error/,
  /^\w*Error: (Failed to (parse source for import analysis|load url|resolve import)|Parse failure)/,
  // Node.
  /^(# )?\s*Error( \[ERR_MODULE_NOT_FOUND\])?: Cannot find (module|package) '/,
  /^(# )?\s*SyntaxError: (The requested module|Named export) '/,
  // Python.
  /^_+ ERROR collecting .+ _+$|^ImportError while (importing test module|loading conftest) /,
  /^(E\s+|Sorry: )?(IndentationError|TabError): /,
  /^(E\s+)?(ImportError|ModuleNotFoundError): /,
];

function numbersWhere(lines: readonly string[], matches: (line: string, number: number) => boolean): number[] {
  return lines.flatMap((line, number) => (matches(line, number) ? [number] : []));
}

const unmistakable: Reader = ({ lines }) => numbersWhere(lines, (line) => UNMISTAKABLE.some((one) => one.test(line)));

/** rustc puts the place under the message. `error: test failed` has none. */
const rust: Reader = ({ lines }) =>
  lines.flatMap((line, number) => {
    if (!/^error(\[E\d+\])?: /.test(line)) return [];
    if (/^\s*--> \S.*:\d+:\d+$/.test(lines[number + 1] ?? "")) return [number, number + 1];
    return /^error(\[|: (could not compile|linking with|failed to run custom build))/.test(line) ? [number] : [];
  });

/** The headings of esbuild, vitest and Jest, which name the file at fault some lines further down. */
const LOAD_FAILURE = /^\s*((✘|X) \[ERROR\] |FAIL\s+(\|?[\w-]+\|?\s+)?(\S+) \[ \4 \]$|● Test suite failed to run)/;

const loadFailures: Reader = ({ lines, namesEdited }) =>
  numbersWhere(lines, (line) => LOAD_FAILURE.test(line)).flatMap((heading) => {
    const below = lines.slice(heading + 1, heading + 30);
    const place = below.findIndex((line) => namesEdited(/(?:^|[\s(])([^\s(]+):\d+:\d+/.exec(line)?.[1] ?? ""));
    return place < 0 ? [heading] : [heading, heading + 1 + place];
  });

/** Code that Python or Node could not parse is shown under its place, which names no function. */
const syntaxErrors: Reader = ({ lines }) =>
  lines.flatMap((line, number) => {
    if (!/^(E\s+|# )?\s*(SyntaxError|IndentationError|TabError)\b/.test(line)) return [];
    if (/^\s*SyntaxError: \S+\.[cm]?[jt]sx?: /.test(line)) return [number];
    const place = /File "[^<"][^"]*", line \d+$|^(# )?(file:\/\/)?\/.*\.[cm]?[jt]sx?:\d+$/;
    const above = [1, 2, 3, 4, 5].map((distance) => number - distance).find((one) => place.test(lines[one] ?? ""));
    return above === undefined ? [] : [above, number];
  });

/** The first frame, after runpy's, is the script that was run, whose top level may well be the test. */
function isFirstFrame(lines: readonly string[], number: number): boolean {
  const [before = "", beforeThat = ""] = [lines[number - 1], lines[number - 2]];
  if (/Traceback \(most recent call last\)|, in _run_code$/.test(before)) return true;
  return beforeThat.endsWith(", in _run_code") && /^\s*exec\(/.test(before);
}

const pythonImports: Reader = ({ lines, namesEdited }) =>
  numbersWhere(lines, (line, number) => {
    const file = /^\s*File "([^"]+)", line \d+, in <module>$|^(\S+\.py):\d+: in <module>$/.exec(line);
    return file !== null && namesEdited(file[1] ?? file[2] ?? "") && !isFirstFrame(lines, number);
  });

/** A panic while a package of Go is initialised comes before any test. */
const goInitialisers: Reader = ({ lines, namesEdited }) =>
  numbersWhere(lines, (line, number) => {
    const file = /^\t(.+\.go):\d+/.exec(line)?.[1];
    return file !== undefined && /\.init(\.\d+)?\(\)$/.test(lines[number - 1] ?? "") && namesEdited(file);
  });

/** A class whose static initialiser throws fails every test that touches it, however empty. */
const javaInitialisers: Reader = ({ lines, edited }) =>
  numbersWhere(lines, (line) => {
    const file = /^\s*at \S+\.<clinit>\((\w+\.java):\d+\)/.exec(line)?.[1];
    return file !== undefined && edited.some((path) => posix.basename(path) === file);
  });

/** A module's top level is the frame just above the loader's. */
const nodeImports: Reader = ({ lines, namesEdited }) =>
  numbersWhere(lines, (line, number) => {
    const file = /^[#\s]*(?:at )?(?:Object\.<anonymous> \()?(\S+?):\d+:\d+\)?$/.exec(line)?.[1];
    if (!file || !namesEdited(file)) return false;
    if (/\bModuleJob(Sync)?\.run/.test(lines[number + 1] ?? "")) return true;
    if (!/\bModule\._compile /.test(lines[number + 1] ?? "")) return false;
    // A script that was run, and not required, may well be the test.
    const caller = lines
      .slice(number + 2, number + 9)
      .find((frame) => /Module\.require|executeUserEntryPoint/.test(frame));
    return !caller?.includes("executeUserEntryPoint");
  });

const READERS: readonly Reader[] = [
  unmistakable,
  rust,
  loadFailures,
  syntaxErrors,
  pythonImports,
  nodeImports,
  goInitialisers,
  javaInitialisers,
];

/**
 * The lines of a command's output which show that the source did not compile, link or load. Empty if a test merely
 * failed. `edited` are the project-relative paths that were altered.
 */
export function buildErrorsIn(output: string, edited: readonly string[]): string[] {
  const lines = stripVTControlCharacters(output)
    .split(/\r?\n/)
    .map((line) => unwrapGoEvent(line).slice(0, MAX_LINE_LENGTH).trimEnd());
  const paths = edited.map((path) => `/${posix.normalize(path)}`);
  const namesEdited = (file: string): boolean => paths.some((path) => `/${file.replaceAll("\\", "/")}`.endsWith(path));
  const numbers = READERS.flatMap((read) => read({ lines, edited, namesEdited })).sort((one, other) => one - other);
  return [...new Set(numbers.map((number) => lines[number]?.trim() ?? ""))];
}

/** `go test -json` wraps each line of output in an event. */
function unwrapGoEvent(line: string): string {
  const quoted = line.startsWith('{"') ? /"Output":("(?:[^"\\]|\\.){0,5000}")/.exec(line)?.[1] : undefined;
  try {
    return quoted ? String(JSON.parse(quoted)) : line;
  } catch {
    return line;
  }
}
