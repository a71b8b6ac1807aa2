import { extensionOf } from "@/server/engine/evidence/predicates/languages/registry";

// The patterns are strict, since whatever they take for an import costs no approval of its own.

interface Syntax {
  extensions: RegExp;
  /** Whole lines. */
  statement: RegExp;
  /** The names that a statement brings in. */
  namesIn: (statement: string) => string[];
  /** What a file has around its imports that means nothing alone. */
  frame?: RegExp;
  /** Comments and strings, where an unused import does not compile. */
  prose?: RegExp;
}

const GO_IMPORTS = /^import \(\r?\n[^)]*^\)[ \t]*\r?\n|^import .*\r?\n/gm;

/** The last word of each part of a list: `b` and `d` of `a.b, c as d`. */
const lastWords = (list: string): string[] => list.split(",").flatMap((part) => /([\w$]+)\W*$/.exec(part)?.[1] ?? []);

function goNames(statement: string): string[] {
  const [, alias, path = ""] = /(?:import )?([\w.]+ )?"(.*)"/.exec(statement.trim()) ?? [];
  const last = path.replace(/[/.]v\d+$/, "").replace(/^.*\/(go-)?|[-.]go$/g, "");
  return [alias?.trim() ?? last].filter((name) => /^[a-z]\w*$/i.test(name));
}

const SYNTAXES: Syntax[] = [
  {
    extensions: /^go$/,
    statement: /^(?:import |[ \t]+)(?:[\w.]+ )?"[\w./~-]+"[ \t]*\r?\n/gm,
    namesIn: goNames,
    frame: /^package \w+|^import \(\s*\)/gm,
    prose: /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g,
  },
  {
    extensions: /^py$/,
    statement: /^(?:import [\w., ]+|from [\w.]+ import (?:\([\w\s,]+\)|[\w, ]+))\r?\n/gm,
    namesIn: (statement) => lastWords(statement.replace(/^.*?\bimport /, "").replace(/\.[\w.]+/g, "")),
  },
  {
    extensions: /^[cm]?[jt]sx?$/,
    statement:
      /^(?:import [\w$\s{},*]+? from ["'][\w@:./-]+["']|const [\w$\s{},:]+?= require\(["'][\w@:./-]+["']\));?\r?\n/gm,
    namesIn: (statement) => lastWords(statement.replace(/ from ["'][^]*|= require[^]*/, "")),
  },
  { extensions: /^rs$/, statement: /^use [\w\s:{},]+;\r?\n/gm, namesIn: lastWords },
  { extensions: /^java$/, statement: /^import [\w. ]+;\r?\n/gm, namesIn: lastWords, frame: /^package [\w.]+;/gm },
];

const syntaxOf = (path: string): Syntax | undefined =>
  SYNTAXES.find(({ extensions }) => extensions.test(extensionOf(path)));
const wordsIn = (text: string): Set<string> => new Set(text.match(/[\w$]+/g));

function replaceImports(path: string, text: string, replace: (statement: string) => string): string {
  const statement = syntaxOf(path)?.statement;
  if (!statement) return text;
  const within = (part: string): string => part.replace(statement, (each) => replace(each));
  const [mark, rest] = text.startsWith("\uFEFF") ? [text.slice(0, 1), text.slice(1)] : ["", text];
  return mark + (extensionOf(path) === "go" ? rest.replace(GO_IMPORTS, within) : within(rest));
}

function importsIn(path: string, text: string): string[] {
  const found: string[] = [];
  replaceImports(path, text, (statement) => (found.push(statement.trim()), statement));
  return found;
}

export function newImports(path: string, before: string, after: string): string[] {
  const old = new Set(importsIn(path, before));
  return importsIn(path, after).filter((statement) => !old.has(statement));
}

/** Whether each old import is still there, if perhaps with more names. */
export function keepsImports(path: string, before: string, after: string): boolean {
  const now = importsIn(path, after).map(wordsIn);
  return newImports(path, after, before).every((gone) =>
    now.some((words) => [...wordsIn(gone)].every((word) => word === "import" || words.has(word))),
  );
}

/** Whether `after` adds nothing but imports and blank lines. */
export function addsOnlyImports(path: string, before: string, after: string): boolean {
  const frame = syntaxOf(path)?.frame;
  const rest = (text: string): string => {
    const bare = replaceImports(path, text.replace(/^\uFEFF/, ""), () => "");
    const framed = frame ? bare.replace(frame, (line) => (before && line.startsWith("package") ? line : "")) : bare;
    return framed.replace(/^[ \t\r]*(\n|$)/gm, "").trimEnd();
  };
  return rest(before) === rest(after) && keepsImports(path, before, after);
}

function usedIn(path: string, text: string): Set<string> {
  const [code, prose] = [replaceImports(path, text, () => ""), syntaxOf(path)?.prose];
  return prose ? new Set(code.replace(prose, "").match(/(?<![\w.])\w+(?=\.)/g)) : wordsIn(code);
}

/** Takes from `trimmed` the new imports that only what was cut from `after` used. */
export function withoutUnusedImports(path: string, before: string, after: string, trimmed: string): string {
  const { namesIn } = syntaxOf(path) ?? {};
  if (!namesIn) return trimmed;
  const [wasUsed, isUsed] = [usedIn(path, after), usedIn(path, trimmed)];
  const old = new Set(importsIn(path, before).flatMap(namesIn));
  return replaceImports(path, trimmed, (statement) => {
    const names = namesIn(statement);
    const unused = names.filter((name) => wasUsed.has(name) && !isUsed.has(name) && !old.has(name));
    if (unused.length > 0 && unused.length === names.length) return "";
    // One that stands alone in a list. Any other is left, which does no harm outside Go.
    const without = (text: string, name: string): string => {
      const word = name.replaceAll("$", "\\$");
      return text.replace(
        new RegExp(`(?<=import |[{(,]\\s*)${word},\\s*(?=[\\w$])|,\\s*${word}(?=,?\\s*(?:[})]|$))`),
        "",
      );
    };
    return unused.reduce(without, statement);
  });
}
