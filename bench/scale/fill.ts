import { join } from "node:path";
import { appendEvents, readTrail } from "@/server/audit/trail";
import { layoutFiles, type PackageLayout } from "@/server/boards/engine/layout-files";
import { database, transact } from "@/server/platform/db/client";
import { newProject } from "@/server/projects/project";
import { registerProject } from "@/server/projects/projects";
import { addStandard } from "@/server/standards/store/standards";
import { makeRepository } from "../../e2e/support/repository";

export const [RUNS, STANDARDS, PROVISIONS_EACH, MISSIONS] = [10_000, 100, 500, 400];
const ACTOR = "bench";

/** Copies of the stored runs, each with a whole trail that is hashed and sealed anew. */
async function copyRuns(): Promise<void> {
  const originals = await (await database()).run.findMany({ where: { review: null }, orderBy: { createdAt: "asc" } });
  const trails = await Promise.all(originals.map(async (run) => ({ run, ...(await readTrail(run.id)) })));
  for (let stored = originals.length; stored < RUNS;) {
    await transact(async (transaction) => {
      for (const { run, entries } of trails.slice(0, RUNS - stored)) {
        const id = (stored++).toString(16).padStart(12, "0");
        await transaction.run.create({ data: { ...run, id, createdAt: new Date() } });
        const events = entries.map(({ event }) => (event.kind === "run.queued" ? { ...event, runId: id } : event));
        await appendEvents(transaction, id, "onus", events);
      }
    });
  }
}

function standardText(number: number): string {
  const rules = Array.from({ length: PROVISIONS_EACH }, (_, index) => {
    const [section, place] = [Math.floor(index / 10) + 1, (index % 10) + 1];
    const heading = place === 1 ? `## ${section} Frames of class ${section}\n\n` : "";
    return `${heading}Rule ${section}-${place}: A receiver of a frame of kind K${number}x${index} shall verify its checksum, and discard it if that differs, before it acknowledges any later frame.\n`;
  });
  return `# Framing, part ${number}\n\n${rules.join("\n")}`;
}

function missionFiles(number: number): [string, string][] {
  const packages = (["done", "for_review", "planned"] as const).map((lane, index): PackageLayout => ({
    id: `WP0${index + 1}`,
    title: "Work",
    lane,
    dependencies: [],
  }));
  return Object.entries(
    layoutFiles({ topology: "single_branch", slug: `mission-${number}`, packages, issuedStep: null }).primary,
  );
}

/** Grows the installation in ONUS_HOME, which already holds the examples. Returns the project with the missions. */
export async function fill(scratch: string): Promise<string> {
  for (let number = 0; number < STANDARDS; number++) {
    const bytes = Buffer.from(standardText(number));
    const added = await addStandard({ id: `PART-${number}`, revision: "1", fileName: "part.md", bytes, actor: ACTOR });
    if (added.provisions !== PROVISIONS_EACH) throw new Error(`A standard gave ${added.provisions} provisions.`);
  }
  await copyRuns();
  const files = Array.from({ length: MISSIONS }, (_, number) => missionFiles(number)).flat();
  return (
    await registerProject(newProject(makeRepository(join(scratch, "missions"), Object.fromEntries(files))), ACTOR)
  ).id;
}
