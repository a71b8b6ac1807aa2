import {
  attainmentSchema,
  ATTAINMENTS,
  attainmentsClause,
  type Attainment,
  type Settled,
} from "@/server/audit/demonstration-events";
import { listSome, plural } from "@/server/platform/words";

const NAMED_PROVISIONS = 12;

export interface Account {
  runId: string;
  total: number;
  settled: readonly Settled[];
  hasProposal: boolean;
  /** Why the work stopped early. */
  halt: string | null;
  notes: readonly string[];
}

function linesOn(attainment: Attainment, settled: readonly Settled[]): string[] {
  const some = settled.filter((each) => each.attainment === attainment);
  if (some.length === 0) return [];
  const isTelling = attainment === "SUSPECTED" || attainment === "WEAK";
  const [remarked, plain] = [true, false].map((wanted) =>
    some.filter(({ remark }) => (isTelling || remark !== "") === wanted),
  );
  const labels = listSome(plain?.map(({ provision }) => provision.label) ?? [], NAMED_PROVISIONS);
  return [
    `${ATTAINMENTS[attainment].toUpperCase()}:${labels && ` ${labels}`}`,
    ...(remarked ?? []).map(({ provision, remark }) => `  ${provision.label}${remark && `: ${remark.split("\n")[0]}`}`),
  ];
}

/** For a terminal. The verdict on the tree as it stands says little here, and is left to the run's other views. */
export function demonstrationReport({ runId, total, settled, hasProposal, halt, notes }: Account): string {
  if (total === 0) return "NOTHING TO DEMONSTRATE: every requirement here is challenged, or otherwise decided.";
  const left = total - settled.length;
  return [
    `${hasProposal ? "PROPOSAL" : "NO PROPOSAL"} on ${plural(total, "open requirement")}${attainmentsClause(settled)}.`,
    ...attainmentSchema.options.flatMap((each) => linesOn(each, settled)),
    ...notes.map((note) => `Note: ${note}`),
    ...(halt ? [`STOPPED with ${left} to go: ${halt}. Go on with: onus demonstrate --resume ${runId}`] : []),
    ...(hasProposal
      ? [
          "None of this counts until a person accepts it, in the dashboard or here:",
          `  onus accept ${runId} --list`,
          `  onus accept ${runId} --reason "…" --apply`,
        ]
      : []),
  ].join("\n");
}
