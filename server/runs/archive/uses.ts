import { loadArtifact } from "@/server/platform/db/artifacts";
import { database } from "@/server/platform/db/client";

const DIGEST = /\b[\da-f]{64}\b/g;
const NAMING_DIFFS = ["source.fixed", "base.taken"];
/** What these name is JSON, which names further artifacts. */
const NAMING_LISTS = ["proposal.listed", "draft.saved"];

async function storedAmong(text: string): Promise<string[]> {
  const where = { digest: { in: [...new Set(text.match(DIGEST))] } };
  const rows = await (await database()).artifact.findMany({ where, select: { digest: true } });
  return rows.map(({ digest }) => digest);
}

/** The artifacts that a run names, directly or through another. It goes by the text, so it can read a broken trail too. */
export async function artifactsOf({ id, order }: { id: string; order: string }): Promise<string[]> {
  const where = { chainId: id, kind: { in: [...NAMING_DIFFS, ...NAMING_LISTS] } };
  const events = await (await database()).event.findMany({ where, select: { kind: true, data: true } });
  const texts = [order, ...events.map(({ data }) => data)];
  const lists = events.filter(({ kind }) => NAMING_LISTS.includes(kind)).map(({ data }) => data);
  // The order of a resumed demonstration names the draft that it goes on from.
  if (order.includes('"resumes":')) lists.push(order);
  for (const digest of lists.length > 0 ? await storedAmong(lists.join()) : [])
    texts.push(await loadArtifact(digest).then(String, () => ""));
  return storedAmong(texts.join());
}

/** Which of the remaining runs name each thing, whether an artifact or another run. */
export class Uses {
  private readonly users = new Map<string, Set<string>>();

  add(runId: string, used: readonly string[]): void {
    for (const each of used) this.users.set(each, (this.users.get(each) ?? new Set<string>()).add(runId));
  }

  remove(runId: string, used: readonly string[]): void {
    for (const each of used) this.users.get(each)?.delete(runId);
  }

  count(used: string): number {
    return this.users.get(used)?.size ?? 0;
  }
}
