import { withFullDiskExplained } from "@/server/platform/disk-full";
import { InputError } from "@/server/platform/errors";
import { fileOfJob, findJob } from "@/server/platform/jobs/queue";
import { readingSchema, type ReaderMessage } from "@/server/standards/store/reading-job";
import { addStandard } from "@/server/standards/store/standards";

// A worker's child process, which reads one standard. Its argument is the job's id.

function send(message: ReaderMessage, onSent?: () => void): void {
  process.send?.(message, undefined, undefined, onSent);
}

async function ingest(id: string): Promise<ReaderMessage> {
  try {
    const [bytes, job] = [await fileOfJob(id), await findJob({ id })];
    await addStandard({ ...readingSchema.parse(job?.input), bytes, onProgress: (fraction) => send({ fraction }) });
    return { stored: true };
  } catch (thrown) {
    const error = withFullDiskExplained(thrown);
    if (!(error instanceof InputError)) throw error;
    return { refusal: error.message, code: error.code };
  }
}

process.on("disconnect", () => process.exit(1));
send(await ingest(process.argv[2] ?? ""), () => process.exit(0));
