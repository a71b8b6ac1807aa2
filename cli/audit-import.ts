import { createReadStream } from "node:fs";
import { z } from "zod";
import { parsePublicKey } from "@/server/audit/proof/signature";
import { localActor } from "@/server/audit/trail";
import { decodeText } from "@/server/platform/decode";
import { assertUserFile, MEGABYTE, readUserFile } from "@/server/platform/read-file";
import { projectAt } from "@/server/projects/projects";
import { importRun } from "@/server/runs/import/import-run";
import { importSentences } from "@/server/runs/import/import-words";
import { MAX_IMPORT_BYTES } from "@/server/runs/import/read-export";
import { print } from "./output";

const optionsSchema = z.object({ json: z.boolean().optional(), project: z.string(), key: z.string().optional() });

export async function auditImportCommand(file: string, given: unknown): Promise<void> {
  const { json, key, project: folder } = optionsSchema.parse(given);
  const trustedKey =
    key === undefined ? undefined : parsePublicKey(decodeText(await readUserFile(key, "The key", MEGABYTE), key), key);
  await assertUserFile(file, "The export", MAX_IMPORT_BYTES);
  const project = await projectAt(folder);
  const result = await importRun(createReadStream(file), { project, actor: localActor(), trustedKey });
  print({ json }, result, () => importSentences(result).join("\n"));
}
