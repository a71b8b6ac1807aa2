import { existsSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import { decodeText } from "@/server/platform/decode";
import { sha256 } from "@/server/platform/digest";
import { caught, InputError, messageOf } from "@/server/platform/errors";
import { isInside } from "@/server/platform/paths";
import { MEGABYTE, readUserFile } from "@/server/platform/read-file";
import { MAX_STANDARD_BYTES } from "@/server/standards/limits";
import { addStandard, loadStandard } from "@/server/standards/store/standards";
import { annotatedSourceSchema, type AnnotatedSource, type BoundStandard } from "../config/config";
import { standardCited, URL_START } from "./targets";

export const DUVET_CONFIG = ".duvet/config.toml";
const USUAL_REQUIREMENTS = [".duvet/exceptions/**/*.toml", ".duvet/todos/**/*.toml", ".duvet/requirements/**/*.toml"];
const REVISION_DIGITS = 8;

const { pattern, comment_style } = annotatedSourceSchema.shape;
const duvetSchema = z.object({
  source: z
    .array(
      z.object({
        pattern,
        type: z.enum(["implementation", "implication", "test", "exception", "todo", "spec"]).optional(),
        "comment-style": comment_style,
      }),
    )
    .default([]),
  requirement: z.array(z.object({ pattern })).default([]),
  specification: z.array(z.object({ source: z.string() })).default([]),
});
type DuvetConfig = z.infer<typeof duvetSchema>;

async function readDuvetConfig(path: string): Promise<DuvetConfig> {
  const text = decodeText(await readUserFile(path, "The file", MEGABYTE), DUVET_CONFIG);
  try {
    return duvetSchema.parse(parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${DUVET_CONFIG} cannot be read, so nothing was written.\n${cause}`);
  }
}

/** Duvet keeps what it has downloaded under its host and path, as text. */
function copyOf(source: string): string {
  if (!URL_START.test(source)) return posix.normalize(source.replaceAll("\\", "/"));
  const { host, pathname } = URL.canParse(source) ? new URL(source) : { host: "", pathname: source };
  const rfc =
    /^((www\.)?rfc-editor|(tools|datatracker)\.ietf)\.org$/.test(host) && /\/(rfc\d+)(\.\w+)?\/?$/.exec(pathname)?.[1];
  const place = rfc ? `www.rfc-editor.org/rfc/${rfc}` : `${host}${pathname}`.replace(/\/$|\.[^./]*$/, "");
  return `.duvet/specifications/${place}.txt`;
}

/** Duvet knows no revisions. One made from the text cannot clash with another project's document of the same name. */
async function storeSpecification(
  root: string,
  source: string,
  taken: string[],
  actor: string,
): Promise<BoundStandard> {
  const path = copyOf(source);
  const file = join(root, path);
  if (!existsSync(file) || !isInside(root, realpathSync(file)))
    throw new InputError(
      `the project has no copy of it at ${path}.${URL_START.test(source) ? ' "duvet report" downloads one.' : ""}`,
    );
  const { dir, name } = posix.parse(path);
  const own = name.replace(/^rfc(?=\d+$)/i, "RFC");
  const id = (taken.includes(own.toLowerCase()) ? `${dir}-${own}` : own).replace(/[^\w.-]+/g, "-").replace(/^\W+/, "");
  const bytes = await readUserFile(file, "The specification", MAX_STANDARD_BYTES);
  const ref = { id, revision: sha256(bytes).slice(0, REVISION_DIGITS) };
  await addStandard({ ...ref, fileName: path, bytes, actor });
  return { ...ref, path, ...(URL_START.test(source) && { cited_as: [source] }) };
}

export interface TakenOver {
  /** Stored, and ready to bind. */
  standards: BoundStandard[];
  sources: AnnotatedSource[];
  warnings: string[];
}

/** What Duvet's configuration says, in the terms of `onus.json`. Null where there is none. `given` is bound already. */
export async function takeOverDuvet(
  root: string,
  given: BoundStandard | null,
  actor: string,
): Promise<TakenOver | null> {
  if (!existsSync(join(root, DUVET_CONFIG))) return null;
  const duvet = await readDuvetConfig(join(root, DUVET_CONFIG));
  const [standards, warnings] = [new Array<BoundStandard>(), new Array<string>()];
  const bound = given ? [given] : [];
  const loaded = await Promise.all(bound.map(({ id, revision }) => loadStandard({ id, revision })));
  for (const source of new Set(duvet.specification.map((each) => each.source))) {
    if (standardCited(source, loaded, bound)) continue;
    const taken = [...bound, ...standards].map(({ id }) => id.toLowerCase());
    await storeSpecification(root, source, taken, actor).then(
      (standard) => standards.push(standard),
      caught(InputError, ({ message }) => warnings.push(`${source} was not bound: ${message}`)),
    );
  }
  const sources = duvet.source.flatMap(({ pattern, type, "comment-style": style }): AnnotatedSource | [] =>
    type === "spec" ? [] : { pattern, type: type === "implication" ? undefined : type, comment_style: style },
  );
  const requirements = new Set([...USUAL_REQUIREMENTS, ...duvet.requirement.map((each) => each.pattern)]);
  return { standards, sources: [...sources, ...[...requirements].map((each) => ({ pattern: each }))], warnings };
}
