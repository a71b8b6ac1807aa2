import { z } from "zod";
import { HTTP_STATUS, InputError } from "@/server/platform/errors";
import { packagePath } from "@/server/platform/folders";
import type { JobKind, RunningJob } from "@/server/platform/jobs/job";
import { columnsSchema } from "@/server/projects/config/config";
import { standardRefSchema } from "../provision-ref";

const HEAP_MB = 2048;

/** The job's input. The standard itself is the job's file. */
export const readingSchema = standardRefSchema.extend({
  fileName: z.string(),
  columns: columnsSchema.optional(),
  actor: z.string(),
});

const messageSchema = z.union([
  z.object({ fraction: z.number() }),
  z.object({ stored: z.literal(true) }),
  z.object({ refusal: z.string(), code: z.enum(Object.keys(HTTP_STATUS) as InputError["code"][]) }),
]);
export type ReaderMessage = z.infer<typeof messageSchema>;

/** The child stores the standard in one transaction, so killing it at any moment leaves all of it or nothing. */
async function readInChild({ id, input, signal, report }: RunningJob, heapMb: number): Promise<void> {
  const { fileName } = readingSchema.parse(input);
  const { execaNode } = await import("execa");
  const child = execaNode(packagePath("dist/ingest.js"), [id], {
    nodeOptions: [`--max-old-space-size=${heapMb}`],
    stdin: "ignore",
    stdout: "ignore",
    cancelSignal: signal,
    killSignal: "SIGKILL",
    reject: false,
  });
  child.on("message", (sent) => {
    const message = messageSchema.safeParse(sent).data;
    if (message && "fraction" in message) report(message);
  });
  const { ipcOutput, stderr, signal: killedBy } = await child;
  const last = messageSchema.safeParse(ipcOutput.at(-1)).data;
  if (last && "stored" in last) return;
  if (last && "refusal" in last) throw new InputError(last.refusal, last.code);
  signal.throwIfAborted();
  console.error(stderr);
  throw new InputError(
    /heap out of memory|Allocation failed/.test(stderr)
      ? `Reading ${fileName} needs more than the limit of ${heapMb} MB of memory.`
      : `The process that read ${fileName} stopped${killedBy ? ` on ${killedBy}` : ""}. The log of the server or worker has the details.`,
  );
}

export function readingJob(heapMb: number = HEAP_MB): JobKind<void> {
  return { name: "reading", remedy: "Read the standard again.", work: (job) => readInChild(job, heapMb) };
}
