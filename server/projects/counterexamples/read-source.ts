import { realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isProgram } from "@/server/engine/evidence/predicates/languages/registry";
import { editableFiles } from "@/server/engine/evidence/trials/try-draft";
import { decodeText } from "@/server/platform/decode";
import { InputError } from "@/server/platform/errors";
import { MEGABYTE, readUserFile } from "@/server/platform/read-file";
import { listSource } from "@/server/workspace/list-source";
import { readConfigFile } from "../config/config-file";
import type { Project } from "../project";
import { getProject } from "../projects";
import { withLineFeeds } from "./derive-edit";

const MAX_SOURCE_BYTES = MEGABYTE;
const HIDDEN = /(^|\/)\./;
const BESIDE_THE_PRODUCT = /(^|\/)(bench(marks?)?|docs?|examples?|scripts|third_party|vendor)\//;

async function filesOf({ folder }: Project): Promise<string[]> {
  const [{ files }, { config }] = await Promise.all([listSource(folder), readConfigFile(folder)]);
  const editable = editableFiles(folder, [...files.keys()], config);
  // git still lists a tracked file whose folder has since become a link.
  const [root, linked] = [await realpath(folder), new Set<string>()];
  for (const parent of new Set(editable.map(dirname)))
    if ((await realpath(join(root, parent))) !== join(root, parent)) linked.add(parent);
  return editable.filter((path) => files.get(path)?.isFile() && !linked.has(dirname(path)));
}

/** The product's own code comes first. */
function rankOf(path: string): number {
  return 4 * Number(HIDDEN.test(path)) + 2 * Number(!isProgram(path)) + Number(BESIDE_THE_PRODUCT.test(path));
}

/** The files that the editor offers, the likeliest first. Links are left out. */
export async function filesToEdit(projectId: string): Promise<string[]> {
  return (await filesOf(await getProject(projectId))).sort().sort((a, b) => rankOf(a) - rankOf(b));
}

export async function assertEditable(project: Project, file: string): Promise<void> {
  if ((await filesOf(project)).includes(file)) return;
  throw new InputError(
    `${file} is not a source file of this project. A counterexample cannot edit a test, a manifest, a standard, a link or an ignored file.`,
    "NOT_FOUND",
  );
}

/** With line feeds alone, as a text area holds it. */
export async function sourceToEdit(projectId: string, file: string): Promise<string> {
  const project = await getProject(projectId);
  await assertEditable(project, file);
  const bytes = await readUserFile(join(project.folder, file), "The file", MAX_SOURCE_BYTES);
  if (bytes.includes(0)) throw new InputError(`${file} is a binary file, and a counterexample edits text.`);
  const text = withLineFeeds(decodeText(bytes, file));
  if (text.includes("\r"))
    throw new InputError(
      `${file} holds a lone carriage return, which the editor would lose. Write this counterexample in onus.json.`,
    );
  return text;
}
