import { existsSync } from "node:fs";
import { connection, type Prisma, type Transaction } from "@/server/platform/db/client";
import { assertProjectFolder } from "@/server/platform/roots";
import type { ProjectConfig } from "@/server/projects/config/config";
import { readConfigFile } from "@/server/projects/config/config-file";
import { entriesOf, isInScope } from "@/server/projects/config/entries";
import { isAnOrigin } from "@/server/projects/origins";
import type { Project } from "@/server/projects/project";
import { listProjects } from "@/server/projects/projects";
import { isSameStandard, type StandardRef } from "../provision-ref";
import { listRetirements } from "./retired";

type Named = Pick<Project, "id" | "name">;

/** What the projects have to do with one stored revision. */
export interface Uses {
  /** The listed projects that bind it, by this name or by one that it had before. */
  boundBy: Named[];
  /** Listed projects whose `onus.json` cannot be read just now, and so may bind it. */
  unread: Named[];
  /** Something may have been written for it, under this name or an earlier one. */
  isNamed: boolean;
}

async function configOf({ folder }: Project): Promise<ProjectConfig | null> {
  try {
    assertProjectFolder(folder);
    return existsSync(folder) ? (await readConfigFile(folder)).config : null;
  } catch {
    return null;
  }
}

export async function usesOf(ref: StandardRef): Promise<Uses> {
  const formerNames = (await listRetirements()).filter(({ renamedTo }) => renamedTo && isSameStandard(renamedTo, ref));
  const uses: Uses = { boundBy: [], unread: [], isNamed: await isAnOrigin(ref) };
  for (const project of await listProjects()) {
    const [{ id, name }, config] = [project, await configOf(project)];
    if (!config) uses.unread.push({ id, name });
    else if (config.standards.some((bound) => [ref, ...formerNames].some((each) => isSameStandard(each, bound))))
      uses.boundBy.push({ id, name });
    else uses.isNamed ||= entriesOf(config).some((entry) => entry.standard !== undefined && isInScope(entry, ref));
  }
  uses.isNamed ||= uses.boundBy.length + uses.unread.length > 0;
  return uses;
}

/**
 * Whether a run was judged by it or a project was bound to it, which also covers projects that live in CI or were
 * removed. It can err, but only towards yes.
 */
export async function isInTrail(transaction: Transaction, { id, revision }: StandardRef): Promise<boolean> {
  const { containing } = await connection();
  // PostgreSQL would read a backslash as an escape.
  const holding = (key: string, json: string): Prisma.EventWhereInput => ({
    AND: `"${key}":${json}`.split("\\").map((part) => ({ data: containing(part) })),
  });
  // A person may have written a number without its quotes.
  const naming = (key: string, value: string): Prisma.EventWhereInput => ({
    OR: [holding(key, JSON.stringify(value)), holding(key, value)],
  });
  const where = {
    kind: { in: ["project.read", "run.archived", "config.edited"] },
    AND: [naming("id", id), naming("revision", revision)],
  };
  return (await transaction.event.findFirst({ where, select: { seq: true } })) !== null;
}
