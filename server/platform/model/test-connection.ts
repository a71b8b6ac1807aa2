import { z } from "zod";
import { ModelError } from "./failure";
import type { Usage } from "./records";
import { requestReply } from "./request";
import type { ModelSettings } from "./settings";
import { defineTool } from "./tool";

const MAX_WAIT_SECONDS = 60;

export type Connection =
  { reached: true; callsTools: boolean; durationMs: number } | { reached: false; reason: string };

const ping = defineTool(
  { name: "ping", description: "Confirms the connection.", schema: z.object({ word: z.string() }) },
  () => ({ outcome: "DONE", effect: "confirmed the connection", output: "pong" }),
);

/** Sends no text of any standard or project. It asks for a tool call, since the passes need those. */
export async function testConnection(
  settings: ModelSettings,
  signal: AbortSignal = new AbortController().signal,
): Promise<Connection> {
  const usage: Usage = { calls: 0, retries: 0, inputTokens: 0, outputTokens: 0, durationMs: 0 };
  try {
    const { toolCalls } = await requestReply(
      {
        settings: { ...settings, timeoutSeconds: Math.min(settings.timeoutSeconds, MAX_WAIT_SECONDS) },
        system: "This is a connection test.",
        messages: [{ role: "user", content: 'Call the ping tool with the word "onus".' }],
        tools: [ping],
        signal,
        retries: 0,
      },
      usage,
    );
    return { reached: true, callsTools: toolCalls.length > 0, durationMs: usage.durationMs };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { reached: false, reason: error.message };
  }
}
