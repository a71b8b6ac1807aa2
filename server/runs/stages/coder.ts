import { agentFor, runAgent } from "@/server/coding/agents";
import { briefText } from "@/server/coding/brief";
import type { BriefedCoder } from "@/server/coding/coder";
import { Host } from "@/server/coding/host";
import type { Turn } from "@/server/coding/turn";
import type { Packet } from "@/server/engine/packet/packet";
import { InputError } from "@/server/platform/errors";
import { standardFilesOf } from "@/server/projects/config/governing-files";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { Run } from "./begin";

/** Gives a coder one turn, and records how it ended. With a contradiction, the turn is the repair. */
export type Coder = (contradiction?: string) => Promise<Turn>;

interface Assignment {
  choice: BriefedCoder;
  copy: PrivateCopy;
  packet: Packet | null;
  readOnly: boolean;
}

type Work = (brief: string, pass: "CODING" | "REPAIR") => Promise<Turn>;

async function workOf({ project, model }: Run, { choice, copy, readOnly }: Assignment): Promise<Work> {
  if (choice.kind !== "core") {
    const agent = await agentFor(choice);
    return (brief) => runAgent(copy, agent, brief);
  }
  if (!model) throw new InputError("The built-in coder needs a model.");
  const { readNotes, runCore } = await import("@/server/coding/core");
  const host = new Host({ copy, projectRoot: project.folder, standardFiles: standardFilesOf(project) });
  const notes = await readNotes(host);
  return (brief, pass) => runCore(model(pass), { host, brief, notes, readOnly });
}

export async function engageCoder(run: Run, assignment: Assignment): Promise<Coder> {
  const work = await workOf(run, assignment);
  const brief = { objective: run.order.request, set: assignment.packet?.set ?? null };
  return async (contradiction) => {
    const pass = contradiction === undefined ? "CODING" : "REPAIR";
    const started = performance.now();
    const turn = await work(briefText({ ...brief, contradiction }), pass);
    await run.log.record([{ kind: "turn.ended", pass, turn, durationMs: Math.round(performance.now() - started) }]);
    return turn;
  };
}

/** A coder that failed before doing anything has left nothing to judge. */
export function assertCoderWorked({ ending, trouble }: Turn, changed: boolean): void {
  if (ending === "FAILED" && !changed) throw new InputError(`The coder did nothing: ${trouble}.`);
}
