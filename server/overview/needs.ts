import type { ProjectBoard } from "@/server/boards/project-boards";
import { groupBy } from "@/server/platform/collections";
import { listSome } from "@/server/platform/words";
import { expiresSoon } from "@/server/projects/matrix/expiry";
import type { Matrix } from "@/server/projects/matrix/matrix";
import type { Concern } from "@/server/runs/standing/concerns";
import type { Need } from "./summary";

export function faultNeed(detail: string): Need {
  return { kind: "FAULT", count: 1, detail };
}

/** A current finding is dealt with in the matrix. The matrix shows an earlier one only as stale, so that leads to its run. */
export function needsOfFindings(concerns: readonly Concern[]): Need[] {
  const isCurrent = ({ freshness }: Concern): boolean => freshness.state === "CURRENT";
  const found = concerns.filter(({ kind }) => kind !== "STALE");
  const groups = groupBy(found, (each) => `${each.kind} ${each.standardId} ${isCurrent(each)}`);
  return [...groups.values()].flatMap((group): Need[] => {
    const [first, labels] = [group[0], group.flatMap(({ provisions }) => provisions)];
    if (!first) return [];
    const { kind, runId: target, standardId, freshness } = first;
    if (labels.length === 0) {
      const detail = freshness.state === "NOT_APPLIED" ? "Its change is not in your checkout." : "";
      return [{ kind: "FAILED_CHANGE", count: 1, detail, target }];
    }
    const need = { kind, count: labels.length, standardId, detail: `${listSome(labels)}.` };
    return [
      isCurrent(first)
        ? need
        : { ...need, target, detail: `${need.detail} The finding is stale, and no run has judged it since.` },
    ];
  });
}

export function needsOfStaleness(matrices: readonly Matrix[], concerns: readonly Concern[]): Need[] {
  const concern = concerns.find(({ kind }) => kind === "STALE");
  const detail = concern?.freshness.state === "STALE" ? concern.freshness.reasons.join(" ") : "";
  const need = { kind: "STALE", detail } as const;
  const stale = matrices.filter(({ totals }) => totals.ALL.STALE > 0);
  // No row is stale after a switch of revision, though every verdict is.
  if (stale.length === 0) return concern ? [{ ...need, count: 1, target: concern.runId }] : [];
  return stale.map(({ standard, totals }) => ({ ...need, count: totals.ALL.STALE, standardId: standard.id }));
}

export function needsOfDeviations({ standard, rows }: Matrix): Need[] {
  const ending = rows
    .flatMap(({ label, instanceId, deviation }) =>
      deviation && expiresSoon(deviation.entry)
        ? { label, instanceId, until: deviation.entry.until ?? "", expired: deviation.expired }
        : [],
    )
    .sort((a, b) => a.until.localeCompare(b.until));
  return [...groupBy(ending, ({ expired }) => expired)].map(([expired, group]) => ({
    kind: expired ? "EXPIRED" : "EXPIRING",
    count: group.length,
    detail: `${listSome(group.map(({ label, until }) => `${label} (until ${until})`))}.`,
    standardId: standard.id,
    target: group.length === 1 ? group[0]?.instanceId : undefined,
  }));
}

/** Every matrix of a project has the same problems. */
export function needsOfBindings([matrix]: readonly Matrix[]): Need[] {
  const { problems = [] } = matrix ?? {};
  return problems.slice(0, 1).map((detail) => ({ kind: "UNBOUND", count: problems.length, detail }));
}

export function needsOfBoard({ blocked, fault }: ProjectBoard): Need[] {
  const [first] = blocked;
  if (!first) return fault === null ? [] : [faultNeed(fault)];
  const need = { kind: "BLOCKED", count: blocked.length } as const;
  return blocked.length === 1
    ? [{ ...need, detail: `${first.title}: ${first.next.because}`, target: first.slug }]
    : [{ ...need, detail: `${listSome(blocked.map(({ title }) => title))}.` }];
}
