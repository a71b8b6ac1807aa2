import type { Progress } from "./board";
import type { Decision } from "./decide";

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
  /** Does the same job with no Spec Kitty installed. */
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

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

type Block = Extract<Decision, { kind: "floor" | "stopped" | "fault" }>;

function blockFields(block: Block, slug: string): Partial<Envelope> {
  const mission = `--mission ${shellWord(slug)}`;
  const status = `spec-kitty agent tasks status ${mission}`;
  const fields = (
    error_code: string,
    cause: string,
    next_command: string,
    onus_command: string,
  ): Partial<Envelope> => ({
    reason: `${cause} Run \`${next_command}\` or \`${onus_command}\`.`,
    error_code,
    next_command,
    onus_command,
  });
  if (block.kind === "floor") {
    const cause = `${block.floor.replaceAll("_", " ")}: ${block.because}`;
    return {
      ...fields(block.floor.toUpperCase(), cause, status, `onus board status ${mission}`),
      guard_failures: [block.because],
    };
  }
  if (block.kind === "stopped") {
    const resume = `onus next ${mission} --result resume`;
    return {
      ...fields("RUN_STOPPED", "", status, resume),
      reason: `The run is stopped: ${block.because} Inspect it with \`${status}\`, and go on with \`${resume}\`.`,
    };
  }
  const { code, message } = block.fault;
  if (code.startsWith("COORDINATION_"))
    return fields(code, message, "spec-kitty doctor workspaces --fix", `onus board repair ${mission}`);
  return fields(
    code,
    message,
    status,
    `onus board ${code === "STATUS_LOG_UNREADABLE" ? "repair" : "status"} ${mission}`,
  );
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
      return { ...base, ...blockFields(decision, context.slug) };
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
