import { realpath } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import type { SourceText } from "@/server/coding/passes/post-check";
import { MEGABYTE } from "@/server/platform/read-file";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { governingFilesOf, standardFilesOf } from "@/server/projects/config/governing-files";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { Run } from "./begin";
import type { Examination } from "./examine";
import type { Prepared } from "./prepare";

const MAX_FILES = 12;
/** What someone once noted about a project is not evidence of what a standard requires. */
const NOTES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];

/** The files that the change touched, that a predicate read, or that the request names. */
async function pathsToShow(
  { project, order: { request } }: Run,
  copy: PrivateCopy,
  final: Examination,
): Promise<string[]> {
  const files = copy.subfolder
    .own((await copy.store.paths(final.fingerprint)).files.map((path) => ({ path })))
    .map(({ path }) => path);
  const words = new Set(request.split(/[\s`"',;()]+/).map((word) => word.replace(/[.:!?]+$/, "")));
  const wanted = new Set([
    ...copy.subfolder.own(final.changes).map(({ path }) => path),
    ...final.evidence.predicates.flatMap(({ finding }) => finding.lines.map(({ file }) => file)),
    ...files.filter((path) => path.includes(".") && (words.has(path) || words.has(basename(path)))),
  ]);
  const names = [...NOTES, CONFIG_FILE, ...standardFilesOf(project)];
  const targets = await Promise.all(names.map((name) => realpath(join(project.folder, name)).catch(() => null)));
  const withheld = new Set([
    ...names,
    ...targets.flatMap((target) => (target ? relative(project.folder, target) : [])),
  ]);
  const [present, isGoverning] = [new Set(files), governingFilesOf(project)];
  return [...wanted].filter(
    (path) => present.has(path) && !withheld.has(path) && !isGoverning(path) && !NOTES.includes(basename(path)),
  );
}

/** From the fingerprinted tree, whatever commands have left on disk. */
async function readSource(
  { store, subfolder }: PrivateCopy,
  fingerprint: string,
  paths: string[],
): Promise<SourceText[]> {
  const contents = await Promise.all(
    paths.map((path) => store.bytes(["cat-file", "blob", `${fingerprint}:${subfolder.inRepository(path)}`])),
  );
  return paths.flatMap((path, index) => {
    const content = contents[index];
    return content && content.length < MEGABYTE && !content.includes(0) ? [{ path, text: content.toString() }] : [];
  });
}

/** Records a model's advice. It returns nothing, so nothing after it can depend on that advice. */
export async function askForAdvice(run: Run, { packet, copy }: Prepared, final: Examination): Promise<void> {
  const { log, model } = run;
  const { epoch, fingerprint } = final;
  if (!model || !packet?.set.constraints.length) return;
  const files = await readSource(copy, fingerprint, (await pathsToShow(run, copy, final)).slice(0, MAX_FILES));
  if (files.length === 0) return;
  await log.stage("POSTCHECK");
  const { runPostCheck } = await import("@/server/coding/passes/post-check");
  const postCheck = await runPostCheck(model("POSTCHECK"), packet.set, files);
  await log.record([{ kind: "postcheck.finished", epoch, postCheck }]);
}
