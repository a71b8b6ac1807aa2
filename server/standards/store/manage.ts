import { appendToSite } from "@/server/audit/trail";
import { transact, type Transaction } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import { isSameStandard, standardName, type StandardRef } from "../provision-ref";
import { forgetFailedIngests } from "./ingests";
import { assertNameable } from "./names";
import { retirementOf } from "./retired";
import { isOneText, listedStandards, standardSummary } from "./standards";
import { isInTrail, usesOf, type Uses } from "./uses";

// A name is freed only if nothing is known to have used it. Otherwise it is retired, and keeps its words for good.

/** Without a revision, it stands for every revision of the id. */
export interface Selection {
  id: string;
  revision?: string;
}

export interface Departure extends Omit<Uses, "isNamed"> {
  standard: StandardRef;
  /** It stays stored under that name, unlisted. */
  kept: boolean;
}

export type Renaming = Departure & { to: StandardRef };

interface Move {
  standard: StandardRef;
  to: StandardRef;
  uses: Uses;
  /** `to` is stored already, and is the same file. */
  isSameText: boolean;
}

function keyOf({ id, revision }: StandardRef): { standardId: string; revision: string } {
  return { standardId: id, revision };
}

function renamedTo({ id, revision }: StandardRef): { newId: string; newRevision: string } {
  return { newId: id, newRevision: revision };
}

/** Never empty. */
async function selected({ id, revision }: Selection): Promise<[StandardRef, ...StandardRef[]]> {
  const listed = await listedStandards();
  const [first, ...rest] = listed
    .filter((each) => each.id === id && each.revision === (revision ?? each.revision))
    .map((each) => ({ id, revision: each.revision }));
  if (first) return [first, ...rest];
  const name = revision === undefined ? id : standardName({ id, revision });
  const now = revision === undefined ? undefined : (await retirementOf({ id, revision }))?.renamedTo;
  const alike = listed.filter((each) => each.id.toLowerCase() === id.toLowerCase()).map(standardName);
  const hint = now ? ` It is now ${standardName(now)}.` : alike.length > 0 ? ` Onus has ${listSome(alike)}.` : "";
  throw new InputError(`There is no standard ${name}.${hint}`, "NOT_FOUND");
}

async function only(selection: Selection): Promise<StandardRef> {
  const [standard, ...rest] = await selected(selection);
  if (rest.length === 0) return standard;
  const revisions = listSome([standard, ...rest].map(({ revision }) => revision));
  throw new InputError(`${selection.id} has the revisions ${revisions}. Say which, with --revision.`);
}

/** Takes the name off the lists, and says whether it is kept. */
async function depart(transaction: Transaction, ref: StandardRef, uses: Uses, to?: StandardRef): Promise<boolean> {
  const where = keyOf(ref);
  await transaction.consent.deleteMany({ where });
  await transaction.licence.deleteMany({ where });
  const stored = await transaction.standard.count({ where: { id: ref.id, revision: ref.revision } });
  if (stored === 0 || (await transaction.retired.count({ where })) > 0)
    throw new InputError(`${standardName(ref)} has just been renamed or removed.`, "CONFLICT");
  const heir = to ? renamedTo(to) : { newId: null, newRevision: null };
  await transaction.retired.updateMany({ where: renamedTo(ref), data: heir });
  if (uses.isNamed || (await isInTrail(transaction, ref))) {
    await transaction.retired.create({ data: { ...where, ...heir } });
    return true;
  }
  await transaction.correction.deleteMany({ where });
  await transaction.standard.deleteMany({ where: { id: ref.id, revision: ref.revision } });
  return false;
}

export async function removeStandard(selection: Selection, actor: string): Promise<Departure> {
  const standard = await only(selection);
  const [uses, { sourceDigest }] = [await usesOf(standard), await standardSummary(standard)];
  const { boundBy, unread } = uses;
  if (boundBy.length > 0) {
    const names = listSome(boundBy.map(({ name }) => name));
    throw new InputError(
      `${standardName(standard)} is bound by ${names}. Switch or unbind it there first.`,
      "CONFLICT",
    );
  }
  const kept = await transact(async (transaction) => {
    const isKept = await depart(transaction, standard, uses);
    await appendToSite(transaction, actor, { kind: "standard.removed", standard, sourceDigest, kept: isKept });
    return isKept;
  });
  // A finished reading would pass for that of the next upload.
  await forgetFailedIngests(standard);
  return { standard, kept, boundBy, unread };
}

/** With its corrections, licence and consents. A retired name can be taken back, by the text that it stands for. */
async function copy(transaction: Transaction, { standard: from, to, isSameText }: Move): Promise<void> {
  const [where, key] = [keyOf(from), keyOf(to)];
  const wasRetired = (await transaction.retired.deleteMany({ where: key })).count > 0;
  const row = await transaction.standard.findUnique({ where: { id_revision: from } });
  if (!row) throw new InputError(`${standardName(from)} has just been renamed or removed.`, "CONFLICT");
  const taken = await transaction.standard.findUnique({ where: { id_revision: to }, select: { id: true } });
  if (taken && !wasRetired) throw new InputError(`There is already a standard ${standardName(to)}.`, "CONFLICT");
  if (taken && !isSameText) {
    throw new InputError(
      `${standardName(to)} is no longer listed, but is kept for the runs and projects that used it. Choose another name.`,
      "CONFLICT",
    );
  }
  if (!taken) await transaction.standard.create({ data: { ...row, ...to }, select: { id: true } });
  await transaction.correction.deleteMany({ where: key });
  const corrections = await transaction.correction.findMany({ where });
  await transaction.correction.createMany({ data: corrections.map((each) => ({ ...each, ...key })) });
  await transaction.licence.deleteMany({ where: key });
  await transaction.licence.updateMany({ where, data: key });
  await transaction.consent.deleteMany({ where: key });
  await transaction.consent.updateMany({ where, data: key });
}

/** All the selected revisions, or none. No `onus.json` is edited: a project that binds the old name goes on working. */
export async function renameStandard(selection: Selection, wanted: Selection, actor: string): Promise<Renaming[]> {
  const moves: Move[] = [];
  for (const standard of wanted.revision === undefined ? await selected(selection) : [await only(selection)]) {
    const to = { id: wanted.id.trim(), revision: (wanted.revision ?? standard.revision).trim() };
    assertNameable(to);
    if (isSameStandard(standard, to)) throw new InputError(`${standardName(to)} is its name already.`);
    moves.push({ standard, to, uses: await usesOf(standard), isSameText: await isOneText(to, standard) });
  }
  const renamings = await transact(async (transaction) => {
    const done: Renaming[] = [];
    for (const move of moves) {
      const { standard, to, uses } = move;
      await copy(transaction, move);
      const kept = await depart(transaction, standard, uses, to);
      await appendToSite(transaction, actor, { kind: "standard.renamed", standard, to, kept });
      done.push({ standard, to, kept, boundBy: uses.boundBy, unread: uses.unread });
    }
    return done;
  });
  for (const { standard } of moves) await forgetFailedIngests(standard);
  return renamings;
}
