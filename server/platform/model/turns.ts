import type { AssistantModelMessage, ModelMessage } from "ai";
import { z } from "zod";
import type { Provider } from "./records";
import type { Generation } from "./request";

// What goes back to the model of its own replies.

/** Servers disagree on this field's name. The SDK reads both, and always writes `reasoning_content`. */
const plainReasoningSchema = z.object({
  choices: z.tuple([
    z.object({ message: z.object({ reasoning: z.string(), reasoning_content: z.null().optional() }) }),
  ]),
});

function dropReasoningParts(turn: AssistantModelMessage): void {
  if (typeof turn.content !== "string") turn.content = turn.content.filter(({ type }) => type !== "reasoning");
}

/** A reply as the next request holds it, with its reasoning and signatures as they came. */
export function assistantTurns({ response }: Generation, provider: Provider): AssistantModelMessage[] {
  const turns = response.messages.filter((message) => message.role === "assistant");
  // Arguments that did not parse go back as none, since a server would refuse the whole conversation over them.
  for (const part of turns.flatMap(({ content }) => (typeof content === "string" ? [] : content))) {
    if (part.type === "tool-call" && (typeof part.input !== "object" || part.input === null)) part.input = {};
  }
  const [turn] = turns;
  const reasoning = plainReasoningSchema.safeParse(response.body).data?.choices[0].message.reasoning;
  if (provider === "openai-compatible" && turn && reasoning) {
    dropReasoningParts(turn);
    turn.providerOptions = { openaiCompatible: { reasoning } };
  }
  return turns;
}

/**
 * False if there was none. Some servers refuse the reasoning that they sent. Claude refuses it once anything before it
 * has changed, as shortened tool output has.
 */
export function forgetReasoning(messages: readonly ModelMessage[]): boolean {
  const reasoned = messages
    .filter((message) => message.role === "assistant")
    .filter(
      ({ content, providerOptions }) =>
        providerOptions ?? (typeof content !== "string" && content.some(({ type }) => type === "reasoning")),
    );
  for (const turn of reasoned) {
    dropReasoningParts(turn);
    delete turn.providerOptions;
  }
  return reasoned.length > 0;
}
