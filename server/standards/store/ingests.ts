import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import { HTTP_STATUS, InputError, messageOf } from "@/server/platform/errors";
import { packagePath } from "@/server/platform/folders";
import type { StandardRef } from "../provision-ref";
import {
  addStandard,
  isStoredAs,
  listStandards,
  standardSummary,
  type AddedStandard,
  type NewStandard,
} from "./stored-standards";

export const INGEST_HEAP_MB = 2048;
/** Text this short is read sooner than a process starts. */
const SHORT_TEXT_BYTES = 32 * 1024;

const endingSchema = z.union([
  z.object({ created: z.boolean() }),
  z.object({ refusal: z.string(), code: z.enum(Object.keys(HTTP_STATUS) as InputError["code"][]) }),
]);
type Ending = z.infer<typeof endingSchema>;
const messageSchema = z.union([z.object({ fraction: z.number() }), endingSchema]);
export type IngestMessage = z.infer<typeof messageSchema>;

export interface IngestProgress extends StandardRef {
  fileName: string;
  /** Null until the reader reports any. */
  fraction: number | null;
}

interface Ingest {
  progress: IngestProgress;
  startedAt: number;
  stop: AbortController;
  /** Never rejects: the dashboard's bundle and the worker each have an InputError class of their own. */
  done: Promise<Ending>;
  ending?: Ending;
}

// Shared by the dashboard's bundle and the worker, and present only in a process that serves.
const shared = globalThis as { onusIngests?: { byFile: Map<string, Ingest>; heapMb: number } };

/** From now on, this process reads standards in child processes. */
export function ingestInBackground(heapMb: number = INGEST_HEAP_MB): void {
  shared.onusIngests = { byFile: new Map(), heapMb };
}

/** The child stores the standard in one transaction, so killing it at any moment leaves all of it or nothing. */
async function runChild(
  { bytes, ...job }: NewStandard,
  { progress, stop }: Pick<Ingest, "progress" | "stop">,
  heapMb: number,
): Promise<Ending> {
  const { execaNode } = await import("execa");
  const child = execaNode(packagePath("dist/ingest.js"), [JSON.stringify(job)], {
    nodeOptions: [`--max-old-space-size=${heapMb}`],
    input: bytes,
    stdout: "ignore",
    cancelSignal: stop.signal,
    killSignal: "SIGKILL",
    reject: false,
  });
  child.on("message", (sent) => {
    const message = messageSchema.safeParse(sent).data;
    if (message && "fraction" in message) progress.fraction = message.fraction;
  });
  const { ipcOutput, stderr, signal } = await child;
  const ending = endingSchema.safeParse(ipcOutput.at(-1)).data;
  if (ending) return ending;
  if (stop.signal.aborted) return { refusal: `Reading ${job.fileName} was cancelled.`, code: "CONFLICT" };
  console.error(stderr);
  const refusal = /heap out of memory|Allocation failed/.test(stderr)
    ? `Reading ${job.fileName} needs more than the limit of ${heapMb} MB of memory.`
    : `The process that read ${job.fileName} stopped${signal ? ` on ${signal}` : ""}. The server's log has the details.`;
  return { refusal, code: "BAD_REQUEST" };
}

function start(given: NewStandard, heapMb: number): Ingest {
  const { id, revision, fileName, bytes, columns, actor } = given;
  const state = { progress: { id, revision, fileName, fraction: null }, stop: new AbortController() };
  const done = runChild({ id, revision, fileName, bytes, columns, actor }, state, heapMb)
    .catch((error: unknown): Ending => ({ refusal: messageOf(error), code: "BAD_REQUEST" }))
    .then((ending) => (ingest.ending = ending));
  const ingest: Ingest = { ...state, startedAt: Date.now(), done };
  return ingest;
}

export class StillReading extends InputError {}

export interface IngestOptions {
  signal?: AbortSignal;
  /** For a screen: give up waiting this long after the reading began, and do not repeat one that failed. */
  patienceMs?: number;
}

/** `addStandard`, off the event loop where this process serves the dashboard. One file is read once at a time. */
export async function ingestStandard(
  typed: NewStandard,
  { signal, patienceMs }: IngestOptions = {},
): Promise<AddedStandard> {
  const given = { ...typed, id: typed.id.trim(), revision: typed.revision.trim() };
  const { id, revision, fileName, bytes } = given;
  const background = shared.onusIngests;
  if (!background || (bytes.length <= SHORT_TEXT_BYTES && /\.(md|txt)$/i.test(fileName))) return addStandard(given);

  const digest = Buffer.from(await crypto.subtle.digest("SHA-256", bytes as BufferSource)).toString("hex");
  const [stored] = await listStandards(given);
  if (stored && isStoredAs(stored, digest, given)) return { ...stored, created: false };
  if (signal?.aborted) throw new InputError(`Reading ${fileName} was cancelled.`, "CONFLICT");

  const key = JSON.stringify([id, revision, fileName, digest, given.columns]);
  const known = background.byFile.get(key);
  const isRetry = known?.ending && "refusal" in known.ending && patienceMs === undefined;
  const ingest = known && !isRetry ? known : start(given, background.heapMb);
  background.byFile.set(key, ingest);
  signal?.addEventListener("abort", () => ingest.stop.abort());

  const timeLeft = patienceMs === undefined ? [] : [delay(Math.max(0, ingest.startedAt + patienceMs - Date.now()))];
  const ending = await Promise.race([ingest.done, ...timeLeft]);
  if (!ending) throw new StillReading(`${fileName} is still being read.`, "CONFLICT");
  if ("refusal" in ending) throw new InputError(ending.refusal, ending.code);
  return { ...(await standardSummary(given)), created: ending.created };
}

function ingestsOf(only?: StandardRef): [string, Ingest][] {
  return [...(shared.onusIngests?.byFile ?? [])].filter(
    ([, { progress }]) => !only || (progress.id === only.id && progress.revision === only.revision),
  );
}

export function runningIngests(): IngestProgress[] {
  return ingestsOf().flatMap(([, { ending, progress }]) => (ending ? [] : [progress]));
}

export async function cancelIngest(ref: StandardRef): Promise<void> {
  const ingests = ingestsOf(ref).map(([, ingest]) => ingest);
  for (const { stop } of ingests) stop.abort();
  await Promise.all(ingests.map(({ done }) => done));
}

/** The next look at a project that binds this standard reads its file again. */
export function forgetFailedIngests(ref: StandardRef): void {
  for (const [key, { ending }] of ingestsOf(ref)) if (ending) shared.onusIngests?.byFile.delete(key);
}
