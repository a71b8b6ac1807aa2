import { judgedIn, proposalOf } from "@/server/audit/proposal";
import { isSatisfied, type Position } from "@/server/engine/verdict/position";
import { InputError } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import { refKey } from "@/server/standards/provision-ref";
import { runDetail, type RunDetail } from "../read-runs";
import { listingOf } from "./stored";

const MOST_NAMED = 5;

/** A provision outside the packet is not challenged again, so only the strength of one inside it can be compared. */
function stands(shown: Position, now: Position, isInPacket: boolean): boolean {
  if (shown.applicability !== "APPLICABLE" || now.applicability !== "APPLICABLE") return true;
  if (!isSatisfied(now)) return now.status === shown.status;
  return !isInPacket || shown.strength !== "CHALLENGED" || now.strength === "CHALLENGED";
}

/** For a run that judges an accepted proposal again: refuses if a provision has come out worse than the person was shown. */
export async function assertStandsAsShown({ order, record }: RunDetail): Promise<void> {
  const [acceptance, final] = [order.accepted?.at(-1), record.epochs.at(-1)];
  if (!acceptance || !final) return;
  const reviewed = await runDetail(acceptance.runId);
  const shown = new Map(proposalOf(reviewed.record.epochs.at(-1))?.constraints.map((each) => [refKey(each), each]));
  for (const { item } of (await listingOf(reviewed)).listed.filter(({ item }) =>
    acceptance.rejected?.includes(item.id),
  ))
    for (const { before, ...provision } of item.provisions) {
      if (before && isSatisfied(before)) shown.set(refKey(provision), { ...before, strength: null });
      else shown.delete(refKey(provision));
    }
  const inPacket = new Set(record.set?.constraints.map(refKey));
  const wordOf = ({ status, strength }: Position): string => strength ?? status;
  const fallen = [...judgedIn(record, final)].flatMap(([key, now]) => {
    const then = shown.get(key);
    return then && !stands(then, now, inPacket.has(key))
      ? `${now.label} was shown as ${wordOf(then)} and is ${wordOf(now)}`
      : [];
  });
  if (fallen.length > 0)
    throw new InputError(
      `Nothing was applied: ${listSome(fallen, MOST_NAMED)}. A test may be flaky, or need something that was rejected. Review run ${reviewed.id} again.`,
      "CONFLICT",
    );
}
