import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { appendToSite } from "@/server/audit/trail";
import { uniqueBy } from "@/server/platform/collections";
import { transact } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { assertWritable } from "@/server/platform/git/remote";
import { CORRECTIONS_FILE } from "@/server/projects/config/config";
import { getProject } from "@/server/projects/projects";
import type { StandardRef } from "../../provision-ref";
import type { Standard } from "../../standard";
import { loadStandardWith } from "../../store/standards";
import { correctionName, type Correction } from "../correction";
import { correctionsIn, isFor, readCorrectionsFile, type CorrectionsFile } from "../file";
import { correctionId } from "../identity";
import { recordCorrections } from "./make";
import { correctionRows, correctionsInForce } from "./rows";

/** How a project's file and the database stand to each other, for one revision. */
export interface CorrectionsState {
  id: string;
  applied: number;
  /** In the database alone. */
  unsaved: number;
  /** Undone in the database, and still in force through the file. */
  undone: number;
  /** In the file alone. */
  unknown: number;
  misfits: string[];
}

export function misfitMessages({ name, overlay }: Standard): string[] {
  return overlay.misfits.map(
    ({ correction, cause }) => `${correctionName(correction)} does not fit ${name}, and was left out: ${cause}.`,
  );
}

export function unsavedCorrections(file: CorrectionsFile, standard: Standard): Correction[] {
  const saved = new Set(correctionsIn(file, standard).map(correctionId));
  return standard.overlay.applied.filter((each) => !saved.has(correctionId(each)));
}

export async function correctionsState(file: CorrectionsFile, standard: Standard): Promise<CorrectionsState> {
  const rows = new Map((await correctionRows(standard)).map((row) => [row.id, row]));
  const known = standard.overlay.applied.map((each) => rows.get(correctionId(each)));
  return {
    id: standard.id,
    applied: known.length,
    unsaved: unsavedCorrections(file, standard).length,
    undone: known.filter((row) => row?.undone).length,
    unknown: known.filter((row) => !row).length,
    misfits: misfitMessages(standard),
  };
}

/** Adds the database's corrections to the file, and takes out those that were undone. Other people's stay. */
export async function saveCorrections(projectId: string, { id, revision }: StandardRef, actor: string): Promise<void> {
  const standard = { id, revision };
  const project = await getProject(projectId);
  assertWritable(project.folder);
  const file = await readCorrectionsFile(project.folder);
  const undone = new Set((await correctionRows(standard)).filter((row) => row.undone).map((row) => row.id));
  const kept = correctionsIn(file, standard).filter((each) => !undone.has(correctionId(each)));
  const corrections = uniqueBy([...kept, ...(await correctionsInForce(standard))], correctionId);
  const standards = [
    ...file.standards.filter((entry) => !isFor(entry, standard)),
    ...(corrections.length > 0 ? [{ ...standard, corrections }] : []),
  ].sort((a, b) => `${a.id} ${a.revision}`.localeCompare(`${b.id} ${b.revision}`, "en"));
  await transact(async (transaction) => {
    await appendToSite(transaction, actor, { kind: "corrections.saved", project, standard, count: corrections.length });
    if (!isDeepStrictEqual(await readCorrectionsFile(project.folder), file))
      throw new InputError(`${CORRECTIONS_FILE} changed meanwhile. Nothing was saved; try again.`, "CONFLICT");
    await writeFileAtomic(join(project.folder, CORRECTIONS_FILE), `${JSON.stringify({ standards }, null, 2)}\n`);
  });
}

/** Copies the file's corrections into the database, where the Standard screen shows them and can undo them. */
export async function importCorrections(projectId: string, ref: StandardRef, actor: string): Promise<void> {
  const file = await readCorrectionsFile((await getProject(projectId)).folder);
  const known = new Set((await correctionRows(ref)).map(({ id }) => id));
  const { applied } = (await loadStandardWith(ref, correctionsIn(file, ref))).overlay;
  await recordCorrections(
    ref,
    applied.filter((each) => !known.has(correctionId(each))),
    actor,
  );
}
