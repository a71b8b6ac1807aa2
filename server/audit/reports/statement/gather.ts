import { version } from "@/package.json";
import { InputError } from "@/server/platform/errors";
import { citationsOf } from "@/server/projects/load-project";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { boundStandard, matrixIn } from "@/server/projects/matrix/matrix-of";
import { getProject } from "@/server/projects/projects";
import { readCheckout, type Checkout } from "@/server/runs/freshness";
import { differenceFromHead, recordCheckout } from "@/server/runs/gate/start-tree";
import { standardName } from "@/server/standards/provision-ref";
import { termsOf } from "@/server/standards/store/consent";
import { withScratchStore } from "@/server/workspace/tree-store";
import { installationKey } from "../../proof/signing-key";
import { reportOn } from "../matrix-report";
import type { Statement, StatementPart, StatementRow } from "./statement";

export interface StatementRequest {
  projectId: string;
  /** Left out, it covers every standard that the project binds. */
  standardId?: string;
  actor: string;
}

/** The matrix's totals and its report's words, so that nothing is counted a second way. */
async function partOf(matrix: Matrix): Promise<StatementPart> {
  const { standard, totals, strengths, sections } = matrix;
  const { verdict, result, scope, notes, rows: worded } = await reportOn(matrix);
  const rows = matrix.rows.map((row, at): StatementRow => {
    const { instanceId, label, section, modality, negated, text, context = "", strength, deviation } = row;
    const { grounds = [], locations = [], counterexamples = [], output = "" } = worded[at] ?? {};
    const { reason, ticket, until } = deviation?.entry ?? {};
    return {
      ...{ instanceId, label, section, modality, negated, text, context },
      ...{ status: row.standing, strength, runId: row.current?.runId ?? null, grounds, counterexamples, output },
      deviation: deviation && reason ? { reason, ticket, until, expired: deviation.expired } : null,
      checks: [...new Set(row.checks.flatMap(({ entry }) => entry.junit?.tests ?? entry.command))],
      locations: [...new Set([...locations, ...row.citations].map(({ file, line }) => `${file}:${line}`))],
    };
  });
  return {
    ...{ ...standard, licence: (await termsOf(standard)).licence, verdict, result, scope, notes, totals, strengths },
    sections: sections.map(({ number, title }) => ({ number, title })),
    rows,
  };
}

function sourceOf({ repository, source: tree, configDigest }: Checkout): Promise<Statement["source"]> {
  return withScratchStore(repository, async (store) => {
    const recorded = await recordCheckout(store);
    if (recorded !== tree)
      throw new InputError("The source changed while its statement was being made. Try again.", "CONFLICT");
    const { commit, paths, differs } = await differenceFromHead(store, tree);
    return { commit, tree, configDigest, uncommitted: paths.filter(differs) };
  });
}

/** A project as it stands now, without the runs behind it. */
export async function gatherStatement({
  projectId,
  standardId,
  actor,
}: StatementRequest): Promise<Omit<Statement, "runs">> {
  const project = await getProject(projectId);
  const checkout = await readCheckout(project, actor);
  // A standard that cannot be read is refused here, since the whole must not pass over it.
  const isWhole = standardId === undefined && checkout.standards.length > 0 && checkout.unavailable.length === 0;
  const chosen = isWhole ? checkout.standards : [boundStandard(checkout, standardId)];
  const [source, citations] = [await sourceOf(checkout), await citationsOf(checkout)];
  const standards: StatementPart[] = [];
  for (const standard of chosen) standards.push(await partOf(await matrixIn(project, checkout, standard, citations)));
  const others = checkout.standards.filter((each) => !chosen.includes(each));
  return {
    ...{ project: project.name, at: new Date().toISOString(), actor, version, keyId: installationKey().keyId },
    ...{ source, standards, leftOut: [...others.map(standardName), ...checkout.unavailable.map(({ id }) => id)] },
  };
}
