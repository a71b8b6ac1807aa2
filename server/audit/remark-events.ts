import { z } from "zod";
import { verdictSchema } from "@/server/engine/verdict/judgement";
import { provisionRefSchema } from "@/server/standards/provision-ref";

export const subjectSchema = z.discriminatedUnion("on", [
  z.object({ on: z.literal("run") }),
  z.object({ on: z.literal("constraint"), provision: provisionRefSchema }),
  z.object({ on: z.literal("event"), seq: z.number().int() }),
]);
export type Subject = z.infer<typeof subjectSchema>;

const remark = { runId: z.string(), text: z.string() };
/** What the reviewer had before them: the verdict, and the hash of the run's closing event. */
const stance = { ...remark, verdict: verdictSchema.nullable(), head: z.string() };

/** The events of a run's review chain. No decision reads them. */
export const remarkEventSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("reviewer.noted"), ...remark, subject: subjectSchema }),
  z.object({ kind: z.literal("reviewer.signed"), ...stance }),
  z.object({ kind: z.literal("reviewer.objected"), ...stance }),
]);
export type RemarkEvent = z.infer<typeof remarkEventSchema>;

export function remarkSentence(event: RemarkEvent): string {
  const words = event.text ? `: "${event.text}"${/[.!?]$/.test(event.text) ? "" : "."}` : ".";
  if (event.kind === "reviewer.noted") {
    const { subject } = event;
    if (subject.on === "run") return `A reviewer noted on the run${words}`;
    return `A reviewer noted on ${subject.on === "event" ? `event ${subject.seq}` : subject.provision.label}${words}`;
  }
  const act = event.kind === "reviewer.signed" ? "signed off" : "objected to";
  return `A reviewer ${act} ${event.verdict ? `the verdict ${event.verdict}` : "the run"}${words}`;
}
