import { setTimeout as delay } from "node:timers/promises";
import { generateText, jsonSchema, type ModelMessage, type ToolSet } from "ai";
import { z } from "zod";
import { failureOf, ModelError } from "./failure";
import { languageModel } from "./provider";
import type { Usage } from "./records";
import type { ModelSettings } from "./settings";
import type { Tool } from "./tool";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;

// The SDK would print its warnings on standard output, where `--json` and MCP write.
globalThis.AI_SDK_LOG_WARNINGS = false;

export interface ModelRequest {
  settings: ModelSettings;
  system: string;
  messages: ModelMessage[];
  tools: readonly Tool[];
  signal: AbortSignal;
}
export type Generation = Awaited<ReturnType<typeof generateText<ToolSet>>>;

/** With no `execute`, the SDK runs nothing: every call goes to the host. */
function toolSetOf(tools: readonly Tool[], { identity }: ModelSettings): ToolSet | undefined {
  // OpenAI would otherwise make every optional argument a required one.
  const strict = identity.provider === "openai" ? false : undefined;
  const entries = tools.map(({ name, description, schema }) => {
    const shape = { ...z.toJSONSchema(schema, { io: "input", target: "draft-7" }), $schema: undefined };
    return [name, { description, strict, inputSchema: jsonSchema(shape as Parameters<typeof jsonSchema>[0]) }] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

async function attempt({ settings, system, messages, tools, signal }: ModelRequest): Promise<Generation | ModelError> {
  const model = await languageModel(settings);
  const timeout = AbortSignal.timeout(Math.ceil(settings.timeoutSeconds * 1000));
  try {
    return await generateText({
      model,
      system,
      messages,
      tools: toolSetOf(tools, settings),
      maxOutputTokens: settings.maxTokens,
      maxRetries: 0,
      abortSignal: AbortSignal.any([signal, timeout]),
    });
  } catch (error) {
    signal.throwIfAborted();
    if (!timeout.aborted) return failureOf(error, settings);
    return new ModelError(
      "TIMEOUT",
      `${settings.identity.endpoint} did not answer within ${settings.timeoutSeconds} s`,
    );
  }
}

/** One reply, with bounded retries. Adds what it spends to `usage`, even when it fails. */
export async function requestReply(request: ModelRequest, usage: Usage): Promise<Generation> {
  const { signal, settings } = request;
  let timeouts = 0;
  for (let retry = 0; ; retry++) {
    const started = performance.now();
    const result = await attempt(request);
    usage.calls++;
    usage.durationMs += Math.round(performance.now() - started);
    if (!(result instanceof ModelError)) {
      usage.inputTokens += Math.round(result.usage.inputTokens ?? 0);
      usage.outputTokens += Math.round(result.usage.outputTokens ?? 0);
      return result;
    }
    const wait = result.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retry;
    // A time-out is dear, so it is tried again only once.
    const passing = result.kind === "TRANSIENT" || (result.kind === "TIMEOUT" && ++timeouts === 1);
    if (!passing || retry >= settings.retries || wait > LONGEST_WAIT_MS) throw result;
    usage.retries++;
    await delay(wait, undefined, { signal });
  }
}
