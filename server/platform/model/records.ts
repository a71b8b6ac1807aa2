import { z } from "zod";

// What the trail keeps of a model's work.

export const providerSchema = z.enum(["openai-compatible", "anthropic", "openai", "google", "groq", "cerebras"]);
export type Provider = z.infer<typeof providerSchema>;

export const modelIdentitySchema = z.object({
  provider: providerSchema,
  name: z.string(),
  /** The scheme, host and port. */
  endpoint: z.string(),
  /** On loopback, so nothing leaves the machine by Onus's doing. */
  local: z.boolean(),
});
export type ModelIdentity = z.infer<typeof modelIdentitySchema>;

export const passSchema = z.enum(["PREPASS", "CODING", "REPAIR", "POSTCHECK", "AUTHOR", "CHALLENGER"]);
export type Pass = z.infer<typeof passSchema>;

export const usageSchema = z.object({
  /** Requests sent, retries included. */
  calls: z.number().int(),
  retries: z.number().int(),
  /** As the endpoint reports them. */
  inputTokens: z.number().int(),
  outputTokens: z.number().int(),
  durationMs: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

export const toolUseSchema = z.object({
  tool: z.string(),
  /** JSON, abridged. */
  input: z.string(),
  outcome: z.enum(["DONE", "FAILED", "REFUSED"]),
  /** What the call really did, or why it did nothing, as the host saw it: "wrote src/frame.js (212 bytes)". */
  effect: z.string(),
  /** What the model was told, abridged. */
  output: z.string(),
  durationMs: z.number(),
});
export type ToolUse = z.infer<typeof toolUseSchema>;

export const replyFaultSchema = z.enum(["TEXT_CALL", "TRUNCATED", "EMPTY"]);
export type ReplyFault = z.infer<typeof replyFaultSchema>;

/** Completes "its reply …". */
export const REPLY_FAULTS: Record<ReplyFault, string> = {
  TEXT_CALL: "was a tool call that cannot be run",
  TRUNCATED: "was cut off",
  EMPTY: "was empty",
};

/** Told of a pass's steps as they happen. */
export interface PassListener {
  toolUsed(use: ToolUse): Promise<void>;
  replyRefused(fault: ReplyFault, text: string): Promise<void>;
  /** Called once, however the pass ends. */
  modelUsed(usage: Usage): Promise<void>;
}
