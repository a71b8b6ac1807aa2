import { appendToSite } from "@/server/audit/trail";
import { transact } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import type { StandardRef } from "../../provision-ref";
import { labelKey, type Standard } from "../../standard";
import { loadStoredStandard } from "../../store/standards";
import { squeeze } from "../../text";
import { applyCorrections } from "../apply";
import { correctionName, type Correction, type Draft } from "../correction";
import { correctionId } from "../identity";
import { nextLabel } from "../restate";
import { correctionRows, correctionsInForce } from "./rows";

/** A waiver or a check may still name the label of an undone addition, so no other words are given it unasked. */
async function labelled(stored: Standard, draft: Draft): Promise<Correction> {
  if (draft.action !== "add") return draft;
  const section = stored.section(draft.section)?.number ?? draft.section;
  const used = (await correctionRows(stored)).flatMap(({ correction }) =>
    correction.action === "add" ? [correction.label] : [],
  );
  const label = squeeze(draft.label ?? nextLabel(stored, section, draft.modality, used));
  if (labelKey(label) === "" || label.includes("@")) throw new InputError('A label needs words, and cannot hold "@".');
  if (stored.named(label).length > 0) throw new InputError(`${stored.name} already has ${label}.`, "CONFLICT");
  return { ...draft, section, label };
}

function assertChanges(stored: Standard, correction: Correction): void {
  if (!("text" in correction)) return;
  if (squeeze(correction.text) === "") throw new InputError("A provision needs words.");
  const before = correction.action === "correct" && stored.provision(correction.provision);
  if (before && before.modality === correction.modality && squeeze(before.text) === squeeze(correction.text))
    throw new InputError(`That is how ${before.label} already reads. Change its words or its force.`);
}

export async function recordCorrection(
  { id, revision }: StandardRef,
  correction: Correction,
  actor: string,
): Promise<void> {
  const key = { standardId: id, revision, id: correctionId(correction) };
  const content = { data: JSON.stringify(correction), undone: false, createdAt: new Date() };
  await transact(async (transaction) => {
    await transaction.correction.upsert({
      where: { standardId_revision_id: key },
      create: { ...key, ...content },
      update: content,
    });
    await appendToSite(transaction, actor, { kind: "correction.made", standard: { id, revision }, correction });
  });
}

export async function makeCorrection(ref: StandardRef, draft: Draft, actor: string): Promise<{ id: string }> {
  const stored = await loadStoredStandard(ref);
  const correction = { ...(await labelled(stored, draft)), by: actor, at: new Date().toISOString() };
  assertChanges(stored, correction);
  const { misfits } = applyCorrections(stored, [...(await correctionsInForce(ref)), correction]).overlay;
  const misfit = misfits.find((each) => each.correction === correction);
  if (misfit) throw new InputError(`Onus refused ${correctionName(correction)}: ${misfit.cause}.`, "CONFLICT");
  await recordCorrection(ref, correction, actor);
  return { id: correctionId(correction) };
}

export async function undoCorrection({ id, revision }: StandardRef, wanted: string, actor: string): Promise<void> {
  const row = (await correctionRows({ id, revision })).find((each) => each.id === wanted);
  await transact(async (transaction) => {
    const where = { standardId: id, revision, id: wanted, undone: false };
    const { count } = await transaction.correction.updateMany({ where, data: { undone: true } });
    if (!row || count === 0) throw new InputError(`${id} ${revision} has no such correction in force.`, "NOT_FOUND");
    await appendToSite(transaction, actor, {
      kind: "correction.undone",
      standard: { id, revision },
      correction: row.correction,
    });
  });
}
