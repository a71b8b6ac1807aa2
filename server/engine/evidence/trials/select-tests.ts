import { basename } from "node:path";
import { escapeRegExp } from "@/server/platform/escape-regexp";
import { reachedBy } from "../check-inputs";
import { nameToSelect } from "../junit/source-names";
import { simpleCommands, type SimpleCommand } from "../shell-words";

/** More would pass the limit on the length of an argument. */
const MAX_SELECTION_CHARACTERS = 60_000;
const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

/** What a selection is made from. */
interface Wish {
  command: string;
  /** As bindings name them. */
  tests: readonly string[];
  /** The call of the runner. */
  call: SimpleCommand;
  files: ReadonlySet<string>;
  seconds?: number;
  /** Nobody will read what the failures say. */
  unread?: boolean;
}

interface Selector {
  /** Matches the words of a call. */
  calls: RegExp;
  /** Null where the command or a name leaves no way. */
  select(wish: Wish): string | null;
}

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
const anyOf = (patterns: readonly string[]): string => [...new Set(patterns)].join("|");
const placeOf = (test: string): string => (test.includes(" > ") ? (test.split(" > ")[0] ?? "") : "");
const titleOf = (test: string): string => test.split(" > ").at(-1) ?? test;
/** The function behind `Class::test_size[1]`, `Class#size(int)[1]` or `TestSize/small`. */
const functionOf = (test: string): string =>
  titleOf(test)
    .replace(/[[(].*/s, "")
    .replace(/^.*(\.|::|#)/, "")
    .replace(/\/.*/, "");
const areIdentifiers = (names: readonly string[]): boolean => names.every((name) => /^[\p{L}\p{N}_]+$/u.test(name));

/** Puts `words` after the first match of `call`, unless that stands within quotes. */
function insertAfter(command: string, call: RegExp, words: readonly string[]): string | null {
  const match = call.exec(command);
  if (!match) return null;
  const [before, after] = [
    command.slice(0, match.index + match[0].length),
    command.slice(match.index + match[0].length),
  ];
  const isQuoted = /['"`]/.test(before.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, ""));
  return isQuoted ? null : `${before} ${words.map(quoted).join(" ")}${after}`;
}

/** `tests.test_frame.TestSize` lies in `tests/test_frame.py`. */
function moduleOf(test: string, files: ReadonlySet<string>): string | undefined {
  const parts = placeOf(test).split(".");
  return parts.map((_, index) => `${parts.slice(0, index + 1).join("/")}.py`).find((path) => files.has(path));
}

const pytest: Selector = {
  calls: /\bpy\.?test\b/,
  select({ command, tests, call, files, unread }) {
    const names = [...new Set(tests.map(functionOf))];
    if (!areIdentifiers(names)) return null;
    const modules = [...new Set(tests.map((test) => moduleOf(test, files)))];
    // Paths would be added to the command's own, and their tests run twice.
    const namesPaths = call.folder !== "." || call.args.some((arg) => /^[^-].*(\/|\.py\b)|^\.$|^tests?$/.test(arg));
    const paths = namesPaths || modules.includes(undefined) ? [] : modules.flatMap((path) => path ?? []);
    // pytest parses the source again for each failure, unless Python writes the traceback.
    const options = [...paths, "-k", names.join(" or "), `--tb=${unread ? "native" : "short"}`].map(quoted).join(" ");
    return `export PYTEST_ADDOPTS="$PYTEST_ADDOPTS "${quoted(options)}\n${command}`;
  },
};

const go: Selector = {
  calls: /^(gotestsum|go test)\b/,
  select({ command, tests, seconds }) {
    const names = tests.map(
      (test) => /(?:^|[.:# ])((?:Test|Fuzz|Example)[\p{L}\p{N}_]*)(?:\/|$)/u.exec(titleOf(test))?.[1],
    );
    if (names.includes(undefined)) return null;
    // With a limit of its own, Go says which test hung.
    const limit = seconds ? ` -timeout=${Math.ceil(seconds / 2)}s` : "";
    const flags = ` -count=1 -run=^(${anyOf(names.map(String))})$${limit}`;
    return `export GOFLAGS="$(go env GOFLAGS)"${quoted(flags)}\n${command}`;
  },
};

const vitestOrJest: Selector = {
  calls: /(^|[ /])(vitest|jest)(\.js)?( |$)/,
  select({ command, tests, files }) {
    const places = [...new Set(tests.map(placeOf))];
    const paths = places.every((place) => SCRIPT_FILE.test(place) && files.has(place)) ? places : [];
    const words = [...paths, `--testNamePattern=${anyOf(tests.map((test) => escapeRegExp(titleOf(test).trim())))}`];
    return insertAfter(command, /(?<![\w=.-])(vitest( run)?|jest(\.js)?|npm (test|t|run \S+) --)(?= |$)/, words);
  },
};

const node: Selector = {
  calls: /^(node|tsx) (.* )?--test( |$)/,
  select: ({ command, tests }) =>
    insertAfter(command, / --test(?= |$)/, [
      `--test-name-pattern=^(${anyOf(tests.map((test) => escapeRegExp(titleOf(test))))})$`,
    ]),
};

const cargo: Selector = {
  calls: /^cargo (\+\S+ )?(nextest|test)\b/,
  select({ command, tests }) {
    const names = [...new Set(tests.map(functionOf))];
    return areIdentifiers(names) ? insertAfter(command, /\bnextest run\b|\bcargo test\b[^|;&]* --(?= )/, names) : null;
  },
};

const surefire: Selector = {
  calls: /^mvnw? /,
  select({ command, tests }) {
    if (!areIdentifiers(tests.map(functionOf))) return null;
    const filters = tests.map((test) => `${placeOf(test).replace(/^.*\./, "") || "*"}#${functionOf(test)}*`);
    const words = [`-Dtest=${[...new Set(filters)].join(",")}`, "-Dsurefire.failIfNoSpecifiedTests=false"];
    return insertAfter(command, /\bmvnw?(?= )/, words);
  },
};

const ctest: Selector = {
  calls: /^ctest\b/,
  select: ({ command, tests }) =>
    insertAfter(command, /\bctest(?= |$)/, ["-R", `^(${anyOf(tests.map((test) => escapeRegExp(titleOf(test))))})$`]),
};

const SELECTORS = [pytest, go, vitestOrJest, node, cargo, surefire, ctest];

/**
 * The command, narrowed to some tests and perhaps a few of like name. Null where its runner cannot be told which.
 * This only saves time: the report still says which tests ran.
 */
export function selectTests(wish: Omit<Wish, "call">, root: string): string | null {
  const tests = wish.tests.flatMap((test) => nameToSelect(test) ?? []);
  if (tests.length < wish.tests.length) return null;
  for (const call of reachedBy(simpleCommands(wish.command), root)) {
    const words = [basename(call.program), ...call.args].join(" ");
    const narrowed = SELECTORS.find(({ calls }) => calls.test(words))?.select({ ...wish, tests, call });
    if (narrowed) return narrowed.length > MAX_SELECTION_CHARACTERS ? null : narrowed;
  }
  return null;
}
