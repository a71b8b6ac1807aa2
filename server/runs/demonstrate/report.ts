import {
  attainmentSchema,
  ATTAINMENTS,
  attainmentsClause,
  type Attainment,
  type Settled,
} from "@/server/audit/demonstration-events";
import { groupBy } from "@/server/platform/collections";
import { listSome, plural } from "@/server/platform/words";

const NAMED_PROVISIONS = 12;
const REMARK_CHARACTERS = 240;

export interface Account {
  runId: string;
  total: number;
  settled: readonly Settled[];
  hasProposal: boolean;
  /** Why the work stopped early. */
  halt: string | null;
  notes: readonly string[];
}

/** pytest begins with the test's arguments and source, and marks what went wrong with an E. */
function gistOf(remark: string): string {
  const [[first = ""], error] = [remark.split("\n"), /^E +(.+)/m.exec(remark)?.[1]];
  return error ? `${first.split(": ")[0]}: ${error}` : first;
}

/** Provisions with the same remark share a line. */
function linesOn(attainment: Attainment, settled: readonly Settled[]): string[] {
  const some = settled.filter((each) => each.attainment === attainment);
  const lines = [...groupBy(some, ({ remark }) => gistOf(remark))].map(([remark, alike]) => {
    const labels = listSome(
      alike.map(({ provision }) => provision.label),
      NAMED_PROVISIONS,
    );
    return `  ${labels}${remark && `: ${remark.slice(0, REMARK_CHARACTERS)}`}`;
  });
  return lines.length > 0 ? [`${ATTAINMENTS[attainment].toUpperCase()}:`, ...lines] : [];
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
