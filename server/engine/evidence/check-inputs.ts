import { basename, join, normalize } from "node:path";
import picomatch from "picomatch";
import type { Check } from "@/server/projects/config/config";
import { cached } from "./cached";
import { makefilesIn, npmScripts, readIfPresent } from "./probe-commands";
import { scriptRunBy, simpleCommands, type SimpleCommand } from "./shell-words";
import { isTestFile } from "./test-files";

/** Files that tell a runner what to run, or that it loads first. */
const RUNNERS: { programs: RegExp; manifests: string[] }[] = [
  {
    programs: /^(node|npm|yarn|pnpm|bun|deno|tsx|ts-node|tsc|vitest|jest|mocha|ava|tap|c8|nyc)$/,
    manifests: ["package.json", ".npmrc", ".yarnrc*", ".pnpmfile.cjs", "tsconfig*.json", "deno.json*", "bunfig.toml", ".mocharc*",
      "{vitest,vite,jest,babel,ava}.{config,setup,workspace}.*", ".babelrc*", ".nycrc*", ".c8rc*", ".taprc", "node_modules/**"],
  },
  {
    programs: /^(python[\d.]*|pytest|py\.test|tox|nox|coverage)$/,
    manifests: ["conftest.py", "{,.}pytest.{ini,toml}", "pyproject.toml", "setup.{cfg,py}", "tox.ini", "noxfile.py",
      "{site,user}customize.py", "*.pth", "*.pyc", "{pytest,_pytest,unittest}{.py,/**}"],
  },
  { programs: /^cargo$/, manifests: ["Cargo.toml", "build.rs", ".cargo/**", "nextest.toml", "rust-toolchain*"] },
  { programs: /^(go|gotestsum)$/, manifests: ["go.mod", "go.work"] },
  { programs: /^(mvnw?|gradlew?)$/, manifests: ["pom.xml", ".mvn/**", "*.gradle{,.kts}", "gradle.properties", "{mvn,gradle}w"] },
  // These start any of the others, so they match no program: a command that uses one depends on every manifest.
  {
    programs: /$^/,
    manifests: ["{GNUm,M,m}akefile{,.am,.in}", "*.mk", "CMakeLists.txt", "*.cmake", "CMakePresets.json", "meson.build",
      "configure{,.ac}", "{J,j}ustfile", "Taskfile.y*ml", "BUILD{,.bazel}", "platformio.ini", "Rakefile"],
  },
]; // prettier-ignore

export const MANIFESTS = RUNNERS.flatMap(({ manifests }) => manifests.map((name) => `**/${name}`));

export const NEEDS_NO_MANIFEST =
  /^(true|false|test|\[|echo|printf|exit|sleep|grep|cat|diff|cmp|head|tail|tee|mkdir|rm|cp|touch|cc|gcc|g\+\+|clang(\+\+)?)$/;
/** After these a folder is a search path or a place to work in, and not an input. */
const TAKES_A_PLACE = /^(-[ILCB]|--(prefix|rootdir|directory|cov))$/;

function manifestsOf({ program }: SimpleCommand): string[] {
  const name = basename(program);
  if (NEEDS_NO_MANIFEST.test(name)) return [];
  const runners = RUNNERS.filter(({ programs }) => programs.test(name));
  return (runners.length > 0 ? runners : RUNNERS).flatMap(({ manifests }) => manifests);
}

/** Each word that could be a path, a glob or a module. One that is none of them matches no file. */
export function pathsNamedBy({ program, args, folder }: SimpleCommand): string[] {
  const words = args.flatMap((arg, index) => {
    const before = args[index - 1] ?? "";
    if (TAKES_A_PLACE.test(before)) return [];
    const module = arg.replaceAll(".", "/");
    if (args.slice(0, index).includes("-m") && /^[\w.]+$/.test(arg)) return [arg, `${module}.py`, module];
    const word = arg.replace(/^--?[\w-]+=/, "").replace(/::.*/, "");
    // Node finds `check.js` when given `check`.
    return basename(program) === "node" ? [word, `${word}.js`] : [word];
  });
  return [program, ...words]
    .filter((word) => word !== "" && !/^[-/]/.test(word) && !word.endsWith("..."))
    .map((word) => normalize(join(folder, word)).replace(/\/$/, ""))
    .filter((path) => path !== "." && path !== folder);
}

/** What a command runs in turn: an npm script, a Makefile's recipes, a shell script's lines. */
function commandsBehind(command: SimpleCommand, root: string): SimpleCommand[] {
  const { program, args, folder } = command;
  if (/^(npm|yarn|pnpm)$/.test(program)) {
    const scripts = npmScripts(join(root, folder));
    const names = args
      .map((arg) => (arg === "t" ? "test" : arg))
      .flatMap((name) => [`pre${name}`, name, `post${name}`]);
    return names.flatMap((name) => (Object.hasOwn(scripts, name) ? simpleCommands(scripts[name] ?? "", folder) : []));
  }
  if (/^g?make$/.test(program)) {
    const place = join(folder, args.includes("-C") ? (args[args.indexOf("-C") + 1] ?? ".") : ".");
    const makefile = makefilesIn(join(root, place)).join("\n");
    // `$(PYTHON) check.py` runs a script, whatever the variable holds.
    const recipes = [...makefile.matchAll(/^\t[@+-]*(.*)/gm)].map(([, line = ""]) =>
      line.replace(/^\$[({]\w+[)}]/, "sh"),
    );
    return recipes.flatMap((recipe) => simpleCommands(recipe, place));
  }
  const script = scriptRunBy(command);
  const source = script ? readIfPresent(root, script) : "";
  return script && (script.endsWith("sh") || /^#!.*sh\b/.test(source)) ? simpleCommands(source, folder) : [];
}

/** The commands, and all that they run in turn. */
export function reachedBy(
  commands: SimpleCommand[],
  root: string,
  isFollowed: (command: SimpleCommand) => boolean = () => true,
): SimpleCommand[] {
  const reached = new Map(commands.map((command) => [JSON.stringify(command), command]));
  for (const command of reached.values()) {
    for (const next of isFollowed(command) ? commandsBehind(command, root) : [])
      if (next.folder.length < 1000) reached.set(JSON.stringify(next), next);
  }
  return [...reached.values()];
}

export type PathTest = (path: string) => boolean;

interface InputOptions {
  check: Pick<Check, "command" | "inputs" | "junit">;
  /** They prepare what the check runs, so their manifests and scripts are its inputs too. */
  buildCommands: readonly string[];
  /** The tree before the change. */
  root: string;
}

/** Tells whether a path is one by which a change could grade itself through a command. */
function commandInputs({ check, buildCommands, root }: InputOptions): PathTest {
  const commands = simpleCommands(check.command);
  const reached = reachedBy([...commands, ...buildCommands.flatMap((each) => simpleCommands(each))], root);
  // Only the scripts that run count at this remove. A recipe also names the source that it compiles.
  const scripts = reached.flatMap((command) => scriptRunBy(command) ?? []);
  const named = [
    ...commands.flatMap(pathsNamedBy),
    ...scripts,
    ...(check.inputs ?? []).map((path) => path.replace(/\/$/, "")),
  ];
  const globs = [
    ...named.filter((word) => /^[^\s!]*[*?[{]\S*$/.test(word)),
    ...new Set(reached.flatMap(manifestsOf).map((name) => `**/${name}`)),
  ];
  // Compiled on first use: a tree that is judged as it stands has no changed path to ask about.
  let matchesGlob: picomatch.Matcher | undefined;
  return (path) =>
    named.some((each) => path === each || path.startsWith(`${each}/`) || each.startsWith(`${path}/`)) ||
    (matchesGlob ??= picomatch(globs, { dot: true }))(path) ||
    (check.inputs === undefined && isTestFile(path));
}

/** The same for a check. Hundreds of checks can share one command, which `known` lets them work out once. */
export function inputsOf(options: InputOptions, known: Map<string, PathTest> = new Map()): PathTest {
  const { command, inputs, junit } = options.check;
  const isInput = cached(known, JSON.stringify([command, inputs]), () => commandInputs(options));
  return (path) => path === junit?.report || isInput(path);
}
