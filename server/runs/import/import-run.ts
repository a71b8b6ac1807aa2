import { importedIn, type Imported } from "@/server/audit/imported";
import { archiveNotice } from "@/server/audit/missing-run";
import { keyIdOf } from "@/server/audit/proof/signature";
import { appendToSite } from "@/server/audit/trail";
import { connection, transact, type Transaction } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { loadProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { assertListed, registerProject } from "@/server/projects/projects";
import { enterRun } from "../standing/store";
import { admit, type AdmittedRun } from "./admit";
import { outcomeOfImport } from "./outcome-of";
import { readExport, type VerifiedExport } from "./read-export";

const LINKS_AT_ONCE = 500;

export interface ImportRequest {
  project: Project;
  actor: string;
  /** From `parsePublicKey`. */
  trustedKey?: string;
}

export interface ImportResult {
  runId: string;
  /** TRUSTED: it had been imported without a key, and has now been given one. */
  effect: "IMPORTED" | "TRUSTED" | "ALREADY_HERE";
  keyId: string;
  trusted: boolean;
  /** Remarks are not imported, since they would read as those of this installation's own people. */
  remarksLeftOut: number;
}

/** An import into the wrong project could not be undone. */
async function assertSharesStandard({ project, actor }: ImportRequest, { record }: AdmittedRun): Promise<void> {
  const bound = new Set((await loadProject(project, actor)).config.standards.map(({ id }) => id.toLowerCase()));
  if (!record.project?.standards.some(({ id }) => bound.has(id.toLowerCase())))
    throw new InputError(`Nothing was imported: ${project.name} binds none of the standards that the run judged.`);
}

async function storeTrail(transaction: Transaction, { runId, links, seal }: VerifiedExport): Promise<void> {
  const { insertEvents } = await connection();
  await transaction.chain.create({ data: { id: runId, length: links.length, head: links.at(-1)?.hash ?? "" } });
  for (let at = 0; at < links.length; at += LINKS_AT_ONCE)
    await insertEvents(transaction, links.slice(at, at + LINKS_AT_ONCE));
  await transaction.seal.create({ data: { chainId: runId, ...seal } });
}

async function store(
  transaction: Transaction,
  project: Project,
  file: VerifiedExport,
  { order, record, createdAt, finishedAt }: AdmittedRun,
  imported: Imported,
): Promise<Pick<ImportResult, "effect" | "trusted">> {
  const { runId: id, links, seal } = file;
  const { by, keyId, trusted } = imported;
  // This changes nothing, and is the write that a transaction must begin with.
  await transaction.project.updateMany({ where: { id: project.id }, data: { id: project.id } });
  await assertListed(project, transaction);
  const archived = await archiveNotice(transaction, id);
  if (archived) throw new InputError(`Nothing was imported. ${archived}`, "CONFLICT");
  const outcome = JSON.stringify(outcomeOfImport(record, imported));
  const known = await transaction.run.findUnique({ where: { id } });
  if (known) {
    const chain = await transaction.chain.findUnique({ where: { id } });
    const sealed = await transaction.seal.findUnique({ where: { chainId: id } });
    if (chain?.head !== links.at(-1)?.hash || sealed?.publicKey !== seal.publicKey)
      throw new InputError(`Nothing was imported: another run here has the id ${id}.`, "CONFLICT");
    if (known.projectId !== project.id)
      throw new InputError(`Nothing was imported: run ${id} is here already, in another project.`, "CONFLICT");
    const wasTrusted = importedIn(known.outcome)?.trusted ?? true;
    if (wasTrusted || !trusted) return { effect: "ALREADY_HERE", trusted: wasTrusted };
    await transaction.run.update({ where: { id }, data: { outcome, inStanding: false } });
  } else {
    await transaction.run.create({
      data: {
        ...{ id, projectId: project.id, request: order.request, order: JSON.stringify(order) },
        ...{ state: "FINISHED", verdict: record.verdict?.verdict, outcome, createdAt, finishedAt },
      },
    });
    await storeTrail(transaction, file);
  }
  await appendToSite(transaction, by, { kind: "run.imported", project, runId: id, keyId, trusted });
  return { effect: known ? "TRUSTED" : "IMPORTED", trusted };
}

/** Adds a verification or a gate that ran elsewhere to a project's history: all of it, or nothing. */
export async function importRun(chunks: AsyncIterable<Uint8Array>, request: ImportRequest): Promise<ImportResult> {
  const { actor, trustedKey } = request;
  const file = await readExport(chunks, trustedKey);
  const run = admit(file);
  await assertSharesStandard(request, run);
  const project = await registerProject(request.project, actor);
  const keyId = keyIdOf(file.seal.publicKey);
  const imported = { by: actor, at: new Date().toISOString(), keyId, trusted: Boolean(trustedKey), end: file.end };
  const stored = await transact((transaction) => store(transaction, project, file, run, imported));
  await enterRun(file.runId);
  return { runId: file.runId, ...stored, keyId, remarksLeftOut: file.remarks };
}
