import { z } from "zod";
import { abridge } from "../words";
import type { ToolUse } from "./records";

const RECORDED_CHARACTERS = 4000;

export type ToolResult = Pick<ToolUse, "outcome" | "effect" | "output">;

export interface Tool {
  name: string;
  description: string;
  schema: z.ZodObject;
  call(input: unknown): Promise<ToolResult>;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

/** The host declines a call. The message tells the model what to try next. */
export class Refusal extends Error {
  /** `help` is for the model alone. */
  constructor(
    message: string,
    readonly help: string = "",
  ) {
    super(message);
  }
}

export function defineTool<S extends z.ZodObject>(
  definition: { name: string; description: string; schema: S },
  work: (input: z.output<S>) => Promise<ToolResult> | ToolResult,
): Tool {
  return {
    ...definition,
    async call(input) {
      // Models write null for an argument that they mean to leave out.
      const given = z.record(z.string(), z.unknown()).safeParse(input).data;
      if (!given) throw new Refusal("The arguments are not a JSON object.");
      const parsed = definition.schema.safeParse(
        Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)),
      );
      if (parsed.success) return work(parsed.data);
      const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
      throw new Refusal(`The arguments are wrong (${problems.join("; ")}).`);
    },
  };
}

async function resultOf(tools: readonly Tool[], { name, input }: ToolCall): Promise<ToolResult> {
  try {
    const tool = tools.find((each) => each.name === name);
    if (!tool) throw new Refusal(`There is no such tool. Use ${tools.map((each) => each.name).join(", ")}.`);
    return await tool.call(input);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      outcome: "REFUSED",
      effect: abridge(error.message, 600),
      output: `Refused. ${error.message}${error.help}`,
    };
  }
}

/** `output` is for the model, and `use` for the trail. */
export async function carryOut(tools: readonly Tool[], call: ToolCall): Promise<{ output: string; use: ToolUse }> {
  const started = performance.now();
  const { outcome, effect, output } = await resultOf(tools, call);
  const use = {
    tool: call.name.slice(0, 100),
    input: abridge(JSON.stringify(call.input ?? null), RECORDED_CHARACTERS),
    outcome,
    effect,
    output: abridge(output, RECORDED_CHARACTERS),
    durationMs: Math.round(performance.now() - started),
  };
  return { output, use };
}
