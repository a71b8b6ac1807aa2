import { localActor } from "@/server/audit/trail";
import { decideApplicability, deviationOn } from "@/server/engine/packet/applicability";
import { standardById } from "@/server/engine/packet/choose-standard";
import { declaredSections } from "@/server/engine/packet/declared-sections";
import { lookUpBindings } from "@/server/engine/packet/lookup";
import { InputError } from "@/server/platform/errors";
import { readCheckout, type Checkout } from "@/server/runs/freshness";
import { standingsOf } from "@/server/runs/standing/standing";
import type { Provision } from "@/server/standards/document";
import { refKey, refTo, type ProvisionRef } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import { subjectsOf } from "@/server/standards/subjects";
import { citationsByProvision, type Citations } from "../annotations/citations";
import type { Bindings } from "../config/bindings";
import { citationsOf, type LoadedProject } from "../load-project";
import type { Project } from "../project";
import { getProject } from "../projects";
import { hasExpired } from "./expiry";
import { findingsIn, regressionsIn, trendOf, type Findings } from "./history";
import type { Matrix, MatrixRow, RowStatus } from "./matrix";
import { sectionsOf, strengthsOf, totalsOf } from "./totals";

const NEVER_JUDGED = { latest: [], earlier: [], regressions: [], trend: [] };

export function boundStandard({ standards, unavailable }: LoadedProject, id: string | undefined): Standard {
  const fault = unavailable.find((each) => id === undefined || each.id.toLowerCase() === id.toLowerCase());
  if (fault) throw new InputError(fault.message);
  return standardById(id, standards);
}

function nameOf(standard: Standard, { label, instanceId }: Provision): string {
  return standard.named(label).length > 1 ? instanceId : label;
}

function deviationOf(provision: ProvisionRef, bindings: Bindings): MatrixRow["deviation"] {
  const terms = deviationOn(provision, bindings);
  const binding = bindings.on(provision, "deviation").find(({ entry }) => entry.until === terms?.until);
  if (!binding) return null;
  const { index, entry, annotation } = binding;
  return { index, entry, annotation, expired: hasExpired(entry) };
}

/** A request can make a provision applicable for one run. Its violation then shows, but the project has settled nothing. */
function statusOf({
  applicability,
  deviation,
  current,
  earlier,
}: Pick<MatrixRow, "applicability" | "deviation" | "current" | "earlier">): RowStatus {
  if (applicability === "NOT_APPLICABLE") return applicability;
  // It is the project's own word, so it needs no run.
  if (deviation && applicability === "APPLICABLE") return "DEVIATED";
  if (current?.status === "VIOLATED" || current?.status === "EVIDENCE_CONFLICT") return current.status;
  if (applicability === "UNRESOLVED") return "UNDECLARED";
  return current?.status ?? (earlier ? "STALE" : "NOT_JUDGED");
}

export function rowsOf(standard: Standard, bindings: Bindings, findings: Findings, citations: Citations): MatrixRow[] {
  const quoted = citationsByProvision(citations);
  // Applicability is what `onus verify` would find.
  const cited = new Map(lookUpBindings(bindings, standard).citations.map((each) => [each.provision.instanceId, each]));
  return standard.document.provisions.flatMap((provision): MatrixRow[] => {
    const { label, instanceId, section, modality, negated, text, context } = provision;
    if (modality === null) return [];
    const ref = refTo(standard, provision);
    const { applicability, basis, reason } = decideApplicability(ref, bindings, cited.get(instanceId));
    const reasons: Partial<Record<typeof basis, string>> = {
      REQUEST: "the project binds a symbol to it",
      NONE: "the project neither declares it nor binds anything to it",
    };
    const checks = bindings.on(ref, "check").map(({ index, entry, annotation }) => ({ index, entry, annotation }));
    const symbols = bindings.on(ref, "symbol").map(({ index, entry }) => ({ index, entry }));
    const counterexamples = bindings.on(ref, "counterexample").map(({ index, entry }) => ({ index, entry }));
    const [current = null, earlier = null] = [findings.current.get(instanceId), findings.earlier.get(instanceId)];
    const deviation = deviationOf(ref, bindings);
    const standing = statusOf({ applicability, deviation, current, earlier });
    return [
      {
        ...{ label, instanceId, name: nameOf(standard, provision), section, modality, negated, text, context },
        ...{
          applicability,
          basis,
          reason: reasons[basis] ?? reason,
          checks,
          symbols,
          counterexamples,
          deviation,
          current,
          earlier,
        },
        subjects: subjectsOf(provision),
        citations: quoted.get(refKey(ref)) ?? [],
        standing,
        strength: standing === "SATISFIED" ? (current?.strength ?? null) : null,
        watched: modality === "SHALL" && applicability === "APPLICABLE" && checks.length + symbols.length > 0,
      },
    ];
  });
}

/** A whole standard against a project as it is now. `standardId` may be left out where one standard is bound. */
export async function matrixOf(projectId: string, standardId?: string, actor: string = localActor()): Promise<Matrix> {
  const project = await getProject(projectId);
  const loaded = await readCheckout(project, actor);
  return matrixIn(project, loaded, boundStandard(loaded, standardId), await citationsOf(loaded));
}

export async function matrixIn(
  project: Project,
  loaded: Checkout,
  standard: Standard,
  citations: Citations,
): Promise<Matrix> {
  const { id, revision, document } = standard;
  const revisions = (await standingsOf(project.id, loaded)).filter((each) => each.standard.id === id);
  const standing = revisions.find((each) => each.standard.revision === revision) ?? { standard, ...NEVER_JUDGED };
  const findings = findingsIn(standing);
  const rows = rowsOf(standard, loaded.bindings, findings, citations);
  const { waived } = declaredSections(standard, loaded.bindings);
  const strays = document.strayKeywords.filter(({ section }) => !waived.has(section));
  return {
    project,
    standard: { id, revision, title: document.title },
    fingerprint: loaded.source,
    configDigest: loaded.digest,
    version: loaded.version,
    totals: totalsOf(rows),
    strengths: strengthsOf(rows),
    sections: sectionsOf(document.sections, rows, strays),
    rows,
    strayKeywords: strays.length,
    problems: loaded.bindings.omissions.map(({ message }) => message),
    trend: trendOf(revisions.flatMap(({ trend }) => trend)),
    regressions: await regressionsIn(standing, findings),
  };
}
