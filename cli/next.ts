import * as z from "zod/mini";
import { advance, exitCodeOf, query, RESULTS, type Envelope } from "@/server/boards/engine/next";
import { print } from "./output";

const optionsSchema = z.object({
  repo: z.string(),
  mission: z.string(),
  agent: z.optional(z.string()),
  result: z.optional(z.enum(RESULTS)),
  dryRun: z.optional(z.boolean()),
  json: z.optional(z.boolean()),
});

function describe(envelope: Envelope): string {
  const { mission_slug, mission_state, wp_id, reason, guard_failures, workspace_path, prompt_file, onus_command } =
    envelope;
  const state = envelope.kind === "blocked" ? "blocked" : mission_state;
  const notes = [reason, ...guard_failures.filter((failure) => !reason?.includes(failure))];
  const facts = [workspace_path && `Work in: ${workspace_path}`, prompt_file && `Prompt: ${prompt_file}`];
  const recovery = onus_command && !reason?.includes(onus_command) && `Run: ${onus_command}`;
  return [`${mission_slug}: ${state}${wp_id ? ` ${wp_id}` : ""}`, ...notes, ...facts, recovery]
    .filter(Boolean)
    .join("\n  ");
}

export async function nextCommand(given: unknown): Promise<void> {
  const { repo, mission, agent, result, dryRun, json } = optionsSchema.parse(given);
  const question = { root: repo, slug: mission, agent };
  const envelope = await (result ? advance({ ...question, result, dryRun }) : query(question));
  print({ json }, envelope, () => describe(envelope));
  process.exitCode = exitCodeOf(envelope);
}
