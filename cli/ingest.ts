import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { withFullDiskExplained } from "@/server/platform/disk-full";
import { InputError } from "@/server/platform/errors";
import { columnsSchema } from "@/server/projects/config/config";
import { standardRefSchema } from "@/server/standards/provision-ref";
import type { IngestMessage } from "@/server/standards/store/ingests";
import { addStandard } from "@/server/standards/store/standards";

// The dashboard's child process. Its argument is the job, and its input the file.

const jobSchema = standardRefSchema.extend({
  fileName: z.string(),
  columns: columnsSchema.optional(),
  actor: z.string(),
});

function send(message: IngestMessage, onSent?: () => void): void {
  process.send?.(message, undefined, undefined, onSent);
}

async function ingest(): Promise<IngestMessage> {
  const job = jobSchema.parse(JSON.parse(process.argv[2] ?? ""));
  try {
    const bytes = await buffer(process.stdin);
    const { created } = await addStandard({ ...job, bytes, onProgress: (fraction) => send({ fraction }) });
    return { created };
  } catch (thrown) {
    const error = withFullDiskExplained(thrown);
    if (!(error instanceof InputError)) throw error;
    return { refusal: error.message, code: error.code };
  }
}

process.on("disconnect", () => process.exit(1));
send(await ingest(), () => process.exit(0));
