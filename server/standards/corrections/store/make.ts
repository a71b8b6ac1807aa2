import { randomUUID } from "node:crypto";
import { appendToSite } from "@/server/audit/trail";
import { transact } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import type { StandardRef } from "../../provision-ref";
import { labelKey, type Standard } from "../../standard";
import { loadStoredStandard } from "../../store/standards";
import { squeeze } from "../../text";
import { applyCorrections } from "../apply";
import { correctionName, labelOf, type Correction, type Draft } from "../correction";
import { correctionId } from "../identity";
import { nextLabel } from "../restate";
import { correctionRows, correctionsInForce, type CorrectionRow } from "./rows";

/** A waiver or a check may still name the label of an undone addition, so no other words are given it unasked. */
function labelled(stored: Standard, draft: Draft, used: readonly string[]): Correction {
  if (draft.action !== "add") return draft;
  const section = stored.section(draft.section)?.number ?? draft.section;
  const label = squeeze(draft.label ?? nextLabel(stored, section, draft.modality, used));
  if (labelKey(label) === "" || label.includes("@")) throw new InputError('A label needs words, and cannot hold "@".');
  if (stored.named(label).length > 0) throw new InputError(`${stored.name} already has ${label}.`, "CONFLICT");
  return { ...draft, section, label };
}

function assertChanges(stored: Standard, correction: Correction): void {
  if (correction.action === "restore" && stored.provision(correction.provision)?.modality)
    throw new InputError(`${labelOf(correction)} was not set aside.`, "CONFLICT");
  if (!("text" in correction)) return;
  if (squeeze(correction.text) === "") throw new InputError("A provision needs words.");
  const before = correction.action === "correct" && stored.provision(correction.provision);
  if (before && before.modality === correction.modality && squeeze(before.text) === squeeze(correction.text))
    throw new InputError(`That is how ${before.label} already reads. Change its words or its force.`);
}

export async function recordCorrections(
  { id, revision }: StandardRef,
  corrections: readonly Correction[],
  actor: string,
): Promise<void> {
  const now = Date.now();
  await transact(async (transaction) => {
    for (const [at, correction] of corrections.entries()) {
      const key = { standardId: id, revision, id: correctionId(correction) };
      // Rows are read in the order of their times, and additions take their places in that order.
      const createdAt = new Date(now - (corrections.length - 1 - at));
      const content = { data: JSON.stringify(correction), undone: false, createdAt };
      await transaction.correction.upsert({
        where: { standardId_revision_id: key },
        create: { ...key, ...content },
        update: content,
      });
      await appendToSite(transaction, actor, { kind: "correction.made", standard: { id, revision }, correction });
    }
  });
}

/** All or none. Gives their ids. */
export async function makeCorrections(ref: StandardRef, drafts: readonly Draft[], actor: string): Promise<string[]> {
  const stored = await loadStoredStandard(ref);
  const rows = await correctionRows(stored);
  const used = rows.flatMap(({ correction }) => (correction.action === "add" ? [correction.label] : []));
  const made = { by: actor, at: new Date().toISOString(), ...(drafts.length > 1 && { batch: randomUUID() }) };
  const corrections = drafts.map((draft) => {
    const correction = { ...labelled(stored, draft, used), ...made };
    assertChanges(stored, correction);
    if (correction.action === "add") used.push(correction.label);
    return correction;
  });
  const { misfits } = applyCorrections(stored, [...(await correctionsInForce(ref)), ...corrections]).overlay;
  const fresh = new Set<Correction>(corrections);
  const misfit = misfits.find(({ correction }) => fresh.has(correction));
  if (misfit) throw new InputError(`Onus refused ${correctionName(misfit.correction)}: ${misfit.cause}.`, "CONFLICT");
  await recordCorrections(ref, corrections, actor);
  return corrections.map(correctionId);
}

export async function makeCorrection(ref: StandardRef, draft: Draft, actor: string): Promise<{ id: string }> {
  const [id = ""] = await makeCorrections(ref, [draft], actor);
  return { id };
}

async function undo(
  { id, revision }: StandardRef,
  isWanted: (row: CorrectionRow) => boolean,
  actor: string,
): Promise<void> {
  const rows = (await correctionRows({ id, revision })).filter((row) => !row.undone && isWanted(row));
  await transact(async (transaction) => {
    let undone = 0;
    for (const { id: wanted, correction } of rows) {
      const where = { standardId: id, revision, id: wanted, undone: false };
      if ((await transaction.correction.updateMany({ where, data: { undone: true } })).count === 0) continue;
      await appendToSite(transaction, actor, { kind: "correction.undone", standard: { id, revision }, correction });
      undone += 1;
    }
    if (undone === 0) throw new InputError(`${id} ${revision} has no such correction in force.`, "NOT_FOUND");
  });
}

export function undoCorrection(ref: StandardRef, wanted: string, actor: string): Promise<void> {
  return undo(ref, ({ id }) => id === wanted, actor);
}

export function undoBatch(ref: StandardRef, batch: string, actor: string): Promise<void> {
  return undo(ref, ({ correction }) => correction.batch === batch, actor);
}
