import type { Progress } from "./board";
import type { Decision } from "./decide";
import { commandOf, remedyOf, shellWord, type Block } from "./remedy";

/** Spec Kitty's decision envelope. The last three fields are present only when the answer is blocked. */
export interface Envelope {
  kind: "query" | "step" | "blocked" | "terminal";
  agent: string | null;
  mission_slug: string;
  mission_number: string;
  mission_type: string;
  mission: string;
  mission_state: string;
  timestamp: string;
  action: string | null;
  wp_id: string | null;
  workspace_path: string | null;
  prompt_file: string | null;
  reason: string | null;
  guard_failures: string[];
  progress: Progress | null;
  origin: Record<string, string>;
  run_id: string | null;
  /** The step that the run has issued, which on a re-dispatch differs from `action`. */
  step_id: string | null;
  decision_id: null;
  input_key: null;
  question: null;
  options: null;
  is_query: boolean;
  preview_step: string | null;
  error_code?: string;
  /** The contract's recovery command. */
  next_command?: string;
  /** The command that lifts the block, or else shows it. It needs no Spec Kitty. */
  onus_command?: string;
}

export interface EnvelopeContext {
  root: string;
  slug: string;
  agent: string | null;
  missionType: string;
  missionNumber: string;
  timestamp: string;
  progress: Progress | null;
  runId: string | null;
  issuedStep: string | null;
  /** Holds a prompt for each step that has no package file to serve as one. */
  promptFolder: string;
}

function causeOf(block: Block): { code: string; cause: string } {
  if (block.kind === "fault") return { code: block.fault.code, cause: block.fault.message };
  if (block.kind === "stopped") return { code: "RUN_STOPPED", cause: `The run is stopped: ${block.because}` };
  return { code: block.floor.toUpperCase(), cause: `${block.floor.replaceAll("_", " ")}: ${block.because}` };
}

function blockFields(block: Block, context: EnvelopeContext): Partial<Envelope> {
  const { code, cause } = causeOf(block);
  const onus_command = commandOf(remedyOf(block), context);
  const next_command = code.startsWith("COORDINATION_")
    ? "spec-kitty doctor workspaces --fix"
    : `spec-kitty agent tasks status --mission ${shellWord(context.slug)}`;
  return {
    reason: `${cause} Run \`${onus_command}\`. Spec Kitty's contract names \`${next_command}\`.`,
    guard_failures: block.kind === "floor" ? [block.because] : [],
    error_code: code,
    next_command,
    onus_command,
  };
}

function blank(context: EnvelopeContext): Envelope {
  return {
    kind: "blocked",
    agent: context.agent,
    mission_slug: context.slug,
    mission_number: context.missionNumber,
    mission_type: context.missionType,
    mission: context.missionType,
    mission_state: context.issuedStep ?? "unknown",
    timestamp: context.timestamp,
    action: null,
    wp_id: null,
    workspace_path: null,
    prompt_file: null,
    reason: null,
    guard_failures: [],
    progress: context.progress,
    origin: {},
    run_id: context.runId,
    step_id: context.issuedStep,
    decision_id: null,
    input_key: null,
    question: null,
    options: null,
    is_query: false,
    preview_step: null,
  };
}

export function advanceEnvelope(decision: Decision, context: EnvelopeContext): Envelope {
  const base = blank(context);
  switch (decision.kind) {
    case "dispatch": {
      const { action, work, note } = decision.dispatch;
      const where = { workspace_path: work.worktree ?? context.root, prompt_file: work.file };
      return { ...base, kind: "step", mission_state: action, action, wp_id: work.id, reason: note, ...where };
    }
    case "step": {
      const { step, missing } = decision;
      const where = { workspace_path: context.root, prompt_file: `${context.promptFolder}/${step}.md` };
      const guard_failures = missing.map((file) => `Required artifact missing: ${file}`);
      return { ...base, kind: "step", mission_state: step, action: step, guard_failures, ...where };
    }
    case "finished":
      return { ...base, kind: "terminal", mission_state: "done", reason: "The mission is complete." };
    default:
      return { ...base, ...blockFields(decision, context) };
  }
}

/** The advance envelope of the same decision, put as a preview. */
export function queryEnvelope(decision: Decision, context: EnvelopeContext): Envelope {
  const told = advanceEnvelope(decision, context);
  const unstarted = decision.kind === "step" && decision.step === "discovery" && context.issuedStep === null;
  return {
    ...told,
    kind: "query",
    is_query: true,
    action: null,
    prompt_file: null,
    preview_step: told.action,
    mission_state: told.kind === "blocked" ? "blocked" : unstarted ? "not_started" : told.mission_state,
    reason: decision.kind === "floor" ? decision.floor.replaceAll("_", " ") : told.reason,
  };
}

export function exitCodeOf({ kind }: Envelope): 0 | 1 {
  return kind === "blocked" ? 1 : 0;
}
