import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import picomatch from "picomatch";
import { sourceName } from "@/server/engine/evidence/junit/source-names";
import type { TestDeclaration } from "@/server/engine/evidence/test-source/language";
import type { AnnotatedSource, ProjectConfig } from "../config/config";
import { governingFilesOf } from "../config/governing-files";
import type { Annotation } from "./annotation";
import { annotationsInComments } from "./comments";
import { annotationsInToml } from "./requirement-files";

/** Prose shows annotations as examples, and the rest holds no comments. A pattern in `onus.json` can still name them. */
const NO_SOURCE =
  /\.(md|mdx|rst|adoc|txt|html?|json|csv|svg|snap|patch|diff|lock|pdf|png|jpe?g|gif|ico|woff2?|gz|zip|bin|pcap(ng)?|der|pem)$|(^|\/)(node_modules|vendor)\//i;
const COMMENT_OR_BLANK = /^\s*($|\/\/|\/?\*|#(?![[!a-z]))/;

/** How a file is to be read, or undefined where it is not. */
export function readingsOf(config: ProjectConfig): (path: string) => AnnotatedSource | undefined {
  const isGoverning = governingFilesOf({ config });
  const sources = config.annotations?.sources?.map((source) => ({
    source,
    matches: picomatch(source.pattern, { dot: true }),
  }));
  return (path) => {
    if (isGoverning(path)) return undefined;
    if (!sources) return NO_SOURCE.test(path) ? undefined : { pattern: "**" };
    // A later pattern singles out some files of an earlier one, as the tests within the source.
    return sources.findLast(({ matches }) => matches(path))?.source;
  };
}

/** The innermost test that holds the line, or else the one that follows with nothing but comments between. */
function testAt(
  line: number,
  tests: readonly TestDeclaration[],
  lines: readonly string[],
): TestDeclaration | undefined {
  const around = tests.findLast((test) => test.line <= line && line <= test.endLine);
  const next = tests.find((test) => test.line > line);
  const isAbove = next && lines.slice(line, next.line - 1).every((each) => COMMENT_OR_BLANK.test(each));
  return around ?? (isAbove ? next : undefined);
}

export async function annotationsInFile(file: string, bytes: Uint8Array, how: AnnotatedSource): Promise<Annotation[]> {
  const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes).replace(/\r\n?/g, "\n");
  const found = [
    ...(/\.toml$/i.test(file) ? annotationsInToml(file, text) : []),
    ...annotationsInComments(file, text, how),
  ];
  if (!found.some(({ type }) => type === "test")) return found;
  const { declarationsIn } = await import("@/server/engine/evidence/test-source/declarations");
  const [tests, lines] = [await declarationsIn(file, text), text.split("\n")];
  return found.map((annotation) => {
    const test = annotation.type === "test" && testAt(annotation.line, tests, lines);
    return test ? { ...annotation, test: sourceName(file, [...test.scopes, test.name]) } : annotation;
  });
}
