import { packagePath } from "@/server/platform/folders";
import { consultBoard } from "./authority";
import { boardOf, progressOf, type Board, type Plan } from "./board";
import { decideAdvance, decideQuery, type Decision, type RunState, type Situation, type StepResult } from "./decide";
import { advanceEnvelope, queryEnvelope, type Envelope, type EnvelopeContext } from "./envelope";
import { attempt, BoardFault, type Fault } from "./fault";
import { readLiveLog } from "./live-log";
import { hasFile, readMission, type Mission } from "./mission";
import { readPlan } from "./package-files";
import { readRun, type Run } from "./snapshot";
import { liveSurface, type Surface } from "./surface";

interface Parts extends Pick<EnvelopeContext, "root" | "slug" | "agent"> {
  mission?: Mission;
  surface?: Surface;
  plan?: Plan;
  board?: Board;
  run?: Run | null;
}

/** One look at a mission, which both modes answer from. After a fault it holds the parts that could be read. */
export type Reading = Parts & ({ fault: Fault; situation?: undefined } | { fault: null; situation: Situation });

export function takeReading(root: string, slug: string, agent: string | null): Reading {
  const parts: Parts = { root, slug, agent };
  const situation = attempt((): Situation => {
    const mission = (parts.mission = readMission(root, slug));
    const run = attempt(() => (parts.run = readRun(mission)));
    const { surface, merged } = liveSurface(mission);
    parts.surface = surface;
    const plan = (parts.plan = readPlan(mission));
    const board = (parts.board = boardOf(plan, readLiveLog(mission, surface, plan), merged));
    if (run instanceof BoardFault) throw run;
    const absent = (name: string): string[] => (hasFile(mission, name) ? [] : [name]);
    const tasks = [...absent("tasks.md"), ...(plan.files.length > 0 ? [] : ["tasks/WP*.md"])];
    return {
      ruling: consultBoard(board, agent),
      run,
      missing: { discovery: [], specify: absent("spec.md"), plan: absent("plan.md"), tasks },
    };
  });
  if (situation instanceof BoardFault) return { ...parts, fault: { code: situation.code, message: situation.message } };
  return { ...parts, fault: null, situation };
}

function contextOf({ root, slug, agent, mission, board, run }: Reading): EnvelopeContext {
  return {
    root,
    slug,
    agent,
    missionType: mission?.type ?? "unknown",
    missionNumber: mission?.number ?? "",
    timestamp: new Date().toISOString().replace("Z", "+00:00"),
    progress: board ? progressOf(board) : null,
    runId: run?.id ?? null,
    issuedStep: run?.issuedStep ?? null,
    promptFolder: packagePath("server/boards/engine/prompts"),
  };
}

export function decisionOf(reading: Reading): Decision {
  return reading.fault ? { kind: "fault", fault: reading.fault } : decideQuery(reading.situation);
}

export function answerQuery(reading: Reading): Envelope {
  return queryEnvelope(decisionOf(reading), contextOf(reading));
}

/** `moved` is the run that the caller has to store, unless this is a dry run. */
export function answerAdvance(reading: Reading, result: StepResult): { envelope: Envelope; moved: RunState | null } {
  const context = contextOf(reading);
  if (reading.fault)
    return { envelope: advanceEnvelope({ kind: "fault", fault: reading.fault }, context), moved: null };
  const { decision, moved } = decideAdvance(reading.situation, result);
  return { envelope: advanceEnvelope(decision, moved ? { ...context, issuedStep: moved.issuedStep } : context), moved };
}
