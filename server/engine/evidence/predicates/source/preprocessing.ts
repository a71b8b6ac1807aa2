import { exactName } from "../names";
import { Refusal } from "../refusal";
import type { Occurrence } from "./occurrences";
import type { Scope } from "./scope";
import { lineAtOffset } from "./source-file";
import type { Sources } from "./sources";

/** What stands before a name that a build gives a value, for each family of languages. */
const FLAGS: Record<string, string> = {
  c: String.raw`(?<![\w-])[-/]D\s*["']?|(?:compile_definitions\s*\(|defines?(?:_macros)?["']?\s*[=:(]|AC_DEFINE\w*\(|PreprocessorDefinitions>)[^)<]{0,2000}?(?<![\w{])`,
  go: String.raw`-X[= ]\s*["']?[^\s=]+\.`,
};

export async function refuseBuildFlags(sources: Sources, writes: Occurrence[]): Promise<void> {
  for (const { file, spelling } of new Map(writes.map((write) => [write.spelling, write])).values()) {
    const flag = FLAGS[file.language.family];
    if (!flag) continue;
    const pattern = new RegExp(`(?:${flag})${exactName(spelling).mention.source.replace("(?<!\\w)", "")}`);
    for await (const build of sources.buildFiles()) {
      const found = pattern.exec(build.text);
      if (found)
        throw new Refusal(`\`${spelling}\` may be set by a compiler flag`, [
          lineAtOffset(build, found.index + found[0].length),
        ]);
    }
  }
}

/** Whether `pieces`, with an argument for each parameter, can be joined into `name`. */
function canSpell(name: string, pieces: string[], parameters: string[], given: ReadonlySet<string>): boolean {
  const [piece, ...rest] = pieces;
  if (piece === undefined) return name === "";
  return Array.from(name, (_letter, index) => name.slice(0, index + 1))
    .filter((start) => (parameters.includes(piece) ? given.has(start) : start === piece))
    .some((start) => canSpell(name.slice(start.length), rest, parameters, given));
}

export async function refuseTokenPasting(sources: Sources, scope: Scope, writes: Occurrence[]): Promise<void> {
  const spellings = new Set(writes.filter(({ file }) => file.language.hasTextualMacros).map((each) => each.spelling));
  if (spellings.size === 0) return;
  const macros = await sources.macros();
  const given = new Set<string>();
  const pasting = [];
  for await (const source of sources.texts(scope)) {
    for (const [, callee = "", list = ""] of source.text.matchAll(/\b(\w+)\s*\((?=([^()]*))/g))
      if (macros.has(callee)) for (const word of list.match(/\w+/g) ?? []) given.add(word);
    if (source.text.includes("##")) pasting.push(source);
  }
  for (const source of pasting) {
    for (const found of source.text.matchAll(/#\s*define\s+\w+(?:\(([^)]*)\))?((?:\\\n|.)*)/g)) {
      const parameters = found[1]?.match(/\w+/g) ?? [];
      for (const chain of found[2]?.match(/\b\w+(?:\s*##\s*\w+)+/g) ?? []) {
        const spelling = [...spellings].find((each) => canSpell(each, chain.split(/\s*##\s*/), parameters, given));
        if (spelling)
          throw new Refusal(`\`${spelling}\` may be spelled by token pasting`, [lineAtOffset(source, found.index)]);
      }
    }
  }
}
