import { database } from "@/server/platform/db/client";
import type { StandardRef } from "../../provision-ref";
import { correctionSchema, type Correction } from "../correction";

export interface CorrectionRow {
  id: string;
  correction: Correction;
  undone: boolean;
}

/** Oldest first. */
export async function correctionRows({ id, revision }: StandardRef): Promise<CorrectionRow[]> {
  const rows = await (
    await database()
  ).correction.findMany({ where: { standardId: id, revision }, orderBy: [{ createdAt: "asc" }, { id: "asc" }] });
  return rows.map(({ id, data, undone }) => ({ id, undone, correction: correctionSchema.parse(JSON.parse(data)) }));
}

export async function correctionsInForce(ref: StandardRef): Promise<Correction[]> {
  return (await correctionRows(ref)).filter(({ undone }) => !undone).map(({ correction }) => correction);
}
