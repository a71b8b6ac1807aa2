import { uniqueBy } from "@/server/platform/collections";
import { database } from "@/server/platform/db/client";
import type { Entry } from "@/server/runs/standing/entries";
import { catchUp, PARTS, readParts } from "@/server/runs/standing/store";
import type { Passage, Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { loadProject } from "../load-project";
import { getProject } from "../projects";
import { normativeProvision, type ProvisionAt } from "../suites/look-up";
import type { Judged } from "./matrix";

/** Each is a stored list of all its findings, so they are few. */
const VERIFICATIONS_READ = 10;

export interface ProvisionStory {
  /** The passages that hold it, with one on either side. Only its own marks are kept. */
  context: Passage[];
  /** Newest first. */
  history: Pick<Judged, "runId" | "at" | "status" | "strength">[];
}

function contextOf(standard: Standard, { section, instanceId }: Provision): Passage[] {
  const passages = (standard.section(section)?.passages ?? []).map((passage) => ({
    ...passage,
    marks: passage.marks.filter((mark) => mark.instanceId === instanceId),
  }));
  const holds = ({ marks }: Passage): boolean => marks.length > 0;
  if (!passages.some(holds)) return [];
  return passages
    .slice(Math.max(0, passages.findIndex(holds) - 1), passages.findLastIndex(holds) + 2)
    .filter((passage) => passage.kind !== "heading" || holds(passage));
}

/** What the last verifications found, and the last runs on the checkout. A change that it never took is left out. */
async function historyOf(
  projectId: string,
  standard: Standard,
  provision: Provision,
): Promise<ProvisionStory["history"]> {
  const entriesIn = async (parts: string[]): Promise<Entry[]> =>
    (await readParts(await database(), projectId, parts))
      .filter((part) => part.standard.id === standard.id && part.standard.revision === standard.revision)
      .flatMap(({ entries }) => entries);
  await catchUp(projectId);
  const trees = [...new Set((await entriesIn([PARTS.trend])).map(({ judged }) => judged.final))];
  const entries = await entriesIn([PARTS.checkout, ...trees.slice(0, VERIFICATIONS_READ)]);
  const found = entries.flatMap(({ runId, at, findings }) =>
    findings
      .filter(({ instanceId }) => instanceId === provision.instanceId)
      .map(({ status, strength = null }) => ({ runId, at, status, strength })),
  );
  return uniqueBy(found, ({ runId }) => runId).sort((a, b) => b.at.localeCompare(a.at));
}

/** What the Provision screen shows beside the provision's row of the matrix. */
export async function provisionStory(at: ProvisionAt, actor: string): Promise<ProvisionStory> {
  const project = await loadProject(await getProject(at.projectId), actor);
  const { standard, provision } = normativeProvision(project, at.provision, at.standard);
  return { context: contextOf(standard, provision), history: await historyOf(project.id, standard, provision) };
}
