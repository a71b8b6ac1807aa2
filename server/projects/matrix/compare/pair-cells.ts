import { groupBy } from "@/server/platform/collections";
import { caught, InputError } from "@/server/platform/errors";
import { isSameStandard, type StandardRef } from "@/server/standards/provision-ref";
import { pairProvisions, wordingOf } from "@/server/standards/revisions/pair";
import { loadStandard } from "@/server/standards/store/standards";
import type { Cell, Row } from "./comparison";
import { rowOf } from "./difference";

/** The instance id on B of each one on A. */
type Partners = Map<string, string>;

/** An id is a label with its words. Within a revision a label alone will do, since it never comes to mean others. */
function partnersByName(a: readonly Cell[], b: readonly Cell[], isOneRevision: boolean): Partners {
  const [ours, theirs] = [groupBy(a, ({ label }) => label), groupBy(b, ({ label }) => label)];
  return new Map(
    a.map(({ label, instanceId }) => {
      const [only, rival] = theirs.get(label) ?? [];
      const isSure = isOneRevision && only && !rival && ours.get(label)?.length === 1;
      return [instanceId, isSure ? only.instanceId : instanceId];
    }),
  );
}

/** Null where a revision is not stored here, as that of an imported run need not be. */
async function partnersByWords(from: StandardRef, to: StandardRef): Promise<Partners | null> {
  const both = await Promise.all([loadStandard(from), loadStandard(to)]).catch(caught(InputError, () => null));
  return both && new Map(pairProvisions(...both).map(({ before, after }) => [before.instanceId, after.instanceId]));
}

/** Every cell is in exactly one row. */
export async function pairCells(a: readonly Cell[], b: readonly Cell[]): Promise<Row[]> {
  const [from, to] = [a[0]?.standard, b[0]?.standard];
  const isOneRevision = isSameStandard(from, to);
  const partners =
    (from && to && !isOneRevision ? await partnersByWords(from, to) : null) ?? partnersByName(a, b, isOneRevision);
  const unpaired = new Map(b.map((cell) => [cell.instanceId, cell]));
  const rows = a.map((cell) => {
    const partner = unpaired.get(partners.get(cell.instanceId) ?? "");
    if (!partner) return rowOf(cell, null);
    unpaired.delete(partner.instanceId);
    return rowOf(cell, partner, wordingOf(cell) !== wordingOf(partner));
  });
  return [...rows, ...Array.from(unpaired.values(), (cell) => rowOf(null, cell))];
}
