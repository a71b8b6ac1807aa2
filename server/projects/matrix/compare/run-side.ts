import type { RunRecord } from "@/server/audit/run-record";
import { uniqueBy } from "@/server/platform/collections";
import { runDetail } from "@/server/runs/read-runs";
import { excerptSchema, refKey, type Excerpt } from "@/server/standards/provision-ref";
import type { Cell, OpenSide } from "./comparison";

const WITHOUT_FINDING = {
  APPLICABLE: "NOT_JUDGED",
  NOT_APPLICABLE: "NOT_APPLICABLE",
  UNRESOLVED: "UNDECLARED",
} as const;

type Found = Omit<Cell, "modality"> & Excerpt;

/** Its packet, and what it made worse outside that. */
function cellsOf(runId: string, { citations, additions, decisions, epochs }: RunRecord): Cell[] {
  const { findings = [], regressions = [] } = epochs.at(-1) ?? {};
  const cited = new Set(citations.map(({ provision }) => refKey(provision)));
  const applicabilities = new Map(decisions.map((each) => [refKey(each.provision), each.applicability]));
  const found = new Map(findings.map((each) => [refKey(each.provision), each]));
  const packet = [...citations, ...additions].map(({ provision }): Found => {
    const key = refKey(provision);
    const { status, strength = null } = found.get(key) ?? {};
    const applicability = applicabilities.get(key) ?? "APPLICABLE";
    return {
      ...excerptSchema.parse(provision),
      standing: status ?? WITHOUT_FINDING[applicability],
      strength,
      runId,
      entry: cited.has(key) ? "CITED" : "ADDED",
      isUnresolved: applicability === "UNRESOLVED",
    };
  });
  const outside = regressions
    .filter(({ tree }) => !tree)
    .map((each): Found => ({
      ...excerptSchema.parse(each),
      standing: each.status,
      strength: null,
      runId,
      entry: "REGRESSION",
    }));
  return uniqueBy([...packet, ...outside], refKey).filter((each): each is Cell => each.modality !== null);
}

export async function openRun(id: string): Promise<OpenSide> {
  const { record, chain, ...run } = await runDetail(id);
  const [cells, final] = [cellsOf(id, record), record.epochs.at(-1)];
  const coverageComplete = record.set?.coverage.complete ?? null;
  return {
    standards: uniqueBy(cells, ({ standard }) => standard.id).map(({ standard }) => standard),
    read: (standardId) =>
      Promise.resolve({
        subject: { kind: "run", run, chain, coverageComplete, files: final?.changes ?? [] },
        tree: final?.fingerprint ?? null,
        cells: cells.filter(({ standard }) => standard.id === standardId),
      }),
  };
}
