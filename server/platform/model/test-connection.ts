import { z } from "zod";
import { Conversation } from "./conversation";
import { ModelError } from "./failure";
import type { PassListener } from "./records";
import type { ModelSettings } from "./settings";
import { defineTool } from "./tool";

const MAX_WAIT_SECONDS = 60;
/** Many faults show only once a reply with a call is sent back, and some only with two. */
const TOOL_TURNS = 2;

export type Connection =
  | {
      reached: true;
      callsTools: boolean;
      /** It made a second call after the result of its first, and the endpoint took both back. */
      keepsCalling: boolean;
      durationMs: number;
    }
  | { reached: false; reason: string };

const NOBODY: PassListener = {
  toolUsed: () => Promise.resolve(),
  replyRefused: () => Promise.resolve(),
  modelUsed: () => Promise.resolve(),
};

const ping = defineTool(
  {
    name: "ping",
    description: "Confirms the connection, and gives the next word.",
    schema: z.object({ word: z.string() }),
  },
  ({ word }) => ({
    outcome: "DONE",
    effect: "confirmed the connection",
    output: word === "pong" ? 'That is all. Answer "done".' : 'Now call ping with the word "pong".',
  }),
);

/** Holds a conversation as a pass does, with no text of any standard or project. */
export async function testConnection(
  settings: ModelSettings,
  signal: AbortSignal = new AbortController().signal,
): Promise<Connection> {
  const impatient = { ...settings, timeoutSeconds: Math.min(settings.timeoutSeconds, MAX_WAIT_SECONDS), retries: 0 };
  const conversation = new Conversation(
    { settings: impatient, signal, listener: NOBODY },
    "This is a connection test.",
    [ping],
  );
  conversation.say('Call the ping tool with the word "onus", and then do what its result says.');
  let turns = 0;
  try {
    let reply = await conversation.ask({ withTools: true });
    while (reply.kind === "CALLS" && turns < TOOL_TURNS) {
      await conversation.answer(reply.calls);
      turns++;
      reply = await conversation.ask({ withTools: true });
    }
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { reached: false, reason: turns > 0 ? `after the result of a tool call, ${error.message}` : error.message };
  }
  const { durationMs } = conversation.usage;
  return { reached: true, callsTools: turns > 0, keepsCalling: turns === TOOL_TURNS, durationMs };
}
