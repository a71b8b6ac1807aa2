import type { ModelMessage, ToolResultPart } from "ai";
import { redact } from "../secrets";
import { abridge } from "../words";
import { ModelError } from "./failure";
import type { PassListener, ReplyFault, ToolUse, Usage } from "./records";
import { requestReply, type Generation } from "./request";
import type { ModelSettings } from "./settings";
import { hasTextCall } from "./text-call";
import { carryOut, type Tool, type ToolCall } from "./tool";
import { assistantTurns, forgetReasoning } from "./turns";

const MAX_ANSWER_CHARACTERS = 50_000;
const MAX_CALLS_A_REPLY = 16;
/** Below this, shortening a tool's output leaves nothing of use. */
const SHORTEST_OUTPUT = 400;

export type Reply =
  { kind: "ANSWER"; text: string } | { kind: "CALLS"; calls: ToolCall[] } | { kind: "UNUSABLE"; fault: ReplyFault };

/** What a pass needs to talk to the model. */
export interface PassContext {
  settings: ModelSettings;
  signal: AbortSignal;
  listener: PassListener;
}

/** One pass's exchange with the model. Nothing carries over from one to another. */
export class Conversation {
  readonly usage: Usage = { calls: 0, retries: 0, inputTokens: 0, outputTokens: 0, durationMs: 0 };
  private messages: ModelMessage[] = [];
  /** What the endpoint has shown to be wrong with the settings. */
  private learnt: Partial<ModelSettings> = {};

  constructor(
    private readonly context: PassContext,
    private readonly system: string,
    /** The pass's tools. They are recognised in text even once they are no longer offered. */
    private readonly tools: readonly Tool[],
  ) {}

  say(text: string): void {
    const last = this.messages.at(-1);
    // Some chat templates refuse two user turns in a row.
    if (last?.role === "user" && typeof last.content === "string") last.content += `\n\n${text}`;
    else this.messages.push({ role: "user", content: text });
  }

  /** Forgets what was said. Anthropic's protocol refuses earlier tool calls in a request that offers no tools. */
  startOver(text: string): void {
    this.messages = [{ role: "user", content: text }];
  }

  async ask({ withTools }: { withTools: boolean }): Promise<Reply> {
    const generation = await this.generate(withTools ? this.tools : []);
    const text = abridge(redact(generation.text).replace(/^\s*<think>[^]*?(<\/think>|$)/, ""), MAX_ANSWER_CHARACTERS);
    const calls = generation.toolCalls.map((call): ToolCall => {
      return { id: call.toolCallId, name: call.toolName, input: call.input };
    });
    const fault = this.faultOf(generation, text, withTools);
    if (fault) {
      await this.context.listener.replyRefused(fault, abridge(text, 2000));
      return { kind: "UNUSABLE", fault };
    }
    this.messages.push(...assistantTurns(generation, this.context.settings.identity.provider));
    return calls.length > 0 ? { kind: "CALLS", calls } : { kind: "ANSWER", text: text.trim() };
  }

  /** Runs the calls in order, and tells the model what came of each. */
  async answer(calls: readonly ToolCall[]): Promise<ToolUse[]> {
    const uses: ToolUse[] = [];
    const content: ToolResultPart[] = [];
    for (const [index, call] of calls.entries()) {
      let value = `Not run: a reply may make ${MAX_CALLS_A_REPLY} calls at most.`;
      if (index < MAX_CALLS_A_REPLY) {
        const { output, use } = await carryOut(this.tools, call);
        await this.context.listener.toolUsed(use);
        uses.push(use);
        value = redact(output);
      }
      content.push({ type: "tool-result", toolCallId: call.id, toolName: call.name, output: { type: "text", value } });
    }
    this.messages.push({ role: "tool", content });
    return uses;
  }

  private faultOf({ finishReason, toolCalls }: Generation, text: string, withTools: boolean): ReplyFault | null {
    // Half a call could write half a file.
    if (finishReason === "length" || finishReason === "content-filter") return "TRUNCATED";
    if (toolCalls.length > 0) return withTools ? null : "TEXT_CALL";
    const names = this.tools.map(({ name }) => name);
    if (hasTextCall(text, names)) return "TEXT_CALL";
    return text.trim() === "" ? "EMPTY" : null;
  }

  private async generate(tools: readonly Tool[]): Promise<Generation> {
    const { signal } = this.context;
    for (;;) {
      const settings = { ...this.context.settings, ...this.learnt };
      try {
        return await requestReply(
          { settings, signal, tools, system: this.system, messages: this.messages },
          this.usage,
        );
      } catch (error) {
        if (!(error instanceof ModelError && this.mend(error))) throw error;
      }
    }
  }

  /** Changes what the endpoint objects to. False if nothing is left to change. */
  private mend({ kind }: ModelError): boolean {
    if (kind === "CONTEXT_FULL") return this.makeRoom();
    if (kind === "REASONING_REFUSED") return forgetReasoning(this.messages);
    if (kind !== "LIMIT_MISNAMED" || this.learnt.limitField) return false;
    this.learnt.limitField = "max_completion_tokens";
    return true;
  }

  /** Shortens tool output, the oldest first, until about half of it is gone. The task and its packet always stay. */
  private makeRoom(): boolean {
    const outputs = this.messages
      .flatMap(({ role, content }) => (role === "tool" ? content : []))
      .flatMap((part) => (part.type === "tool-result" && part.output.type === "text" ? [part.output] : []))
      .filter(({ value }) => value.length > 2 * SHORTEST_OUTPUT);
    let excess = outputs.reduce((sum, { value }) => sum + value.length, 0) / 2;
    for (const output of outputs) {
      if (excess <= 0) break;
      const shorter = abridge(output.value, Math.max(SHORTEST_OUTPUT, output.value.length - excess));
      excess -= output.value.length - shorter.length + SHORTEST_OUTPUT;
      output.value = shorter;
    }
    return outputs.length > 0;
  }
}

/** Holds a pass's conversation, and reports what it cost however it ends. An endpoint's failure goes to `failed`. */
export async function converse<T>(
  context: PassContext,
  { system, tools }: { system: string; tools: readonly Tool[] },
  work: (conversation: Conversation) => Promise<T>,
  failed: (reason: string) => T,
): Promise<T> {
  const conversation = new Conversation(context, system, tools);
  try {
    return await work(conversation);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return failed(error.message);
  } finally {
    await context.listener.modelUsed(conversation.usage);
  }
}
