import type { Gap } from "@/server/engine/packet/packet";
import { groupBy } from "@/server/platform/collections";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { RELATIONS, type Member } from "../members";

/** One step of closure from a cited provision: what it added, or where it stopped. */
export interface Branch {
  from: ProvisionRef;
  relation: string;
  structure: string;
  members: Member[];
  /** Set when closure did not take in what lay beyond. */
  stop: { title: string; detail: string } | null;
}

function stoppedBranch({ from, beyond }: Gap): Branch[] {
  if (!from || !beyond) return [];
  const { description, size, limit } = beyond;
  const branch = { from, structure: description, members: [] };
  if (limit === null) {
    const stop = { title: "No such provision", detail: "The standard does not have it." };
    return [{ ...branch, relation: RELATIONS.EXPLICIT_REFERENCE, stop }];
  }
  const stop = {
    title: `${size} provisions, over the limit of ${limit}`,
    detail: "None was added, so coverage is incomplete.",
  };
  return [{ ...branch, relation: "Group over its limit", stop }];
}

/** Additions that came the same way share a branch, so that a long list needs one edge and one label. */
export function branchesOf(members: readonly Member[], gaps: readonly Gap[]): Branch[] {
  const routes = groupBy(members, ({ addition }) =>
    JSON.stringify([addition?.from.instanceId, addition?.relation, addition?.through]),
  );
  const added = [...routes.values()].flatMap((group): Branch[] => {
    const addition = group[0]?.addition;
    if (!addition) return [];
    return [
      {
        from: addition.from,
        relation: RELATIONS[addition.relation],
        structure: addition.through,
        members: group,
        stop: null,
      },
    ];
  });
  return [...added, ...gaps.flatMap(stoppedBranch)];
}
