import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { z } from "zod";
import { messageOf } from "@/server/platform/errors";

export interface Definition<S extends z.ZodObject> {
  name: string;
  description: string;
  schema: S;
  /** False for a tool that records a run, or runs the project's commands. */
  readOnly: boolean;
}

/** One request of the client's. */
export interface Call {
  /** Aborts when the client gives up, with its reason. */
  signal: AbortSignal;
  /** Null where the client has not asked to be told. */
  tell: ((progress: number, message: string) => Promise<void>) | null;
}

/** `work` returns text or JSON. */
export function addTool<S extends z.ZodObject>(
  server: McpServer,
  { name, description, schema, readOnly }: Definition<S>,
  work: (input: z.output<S>, call: Call) => Promise<unknown>,
): void {
  const inputSchema: z.ZodObject = schema;
  const annotations = { readOnlyHint: readOnly, destructiveHint: false };
  server.registerTool(name, { description, inputSchema, annotations }, async (input, request) => {
    const progressToken = request._meta?.progressToken;
    const tell: Call["tell"] =
      progressToken === undefined
        ? null
        : (progress, message) =>
            request.sendNotification({
              method: "notifications/progress",
              params: { progressToken, progress, message },
            });
    try {
      const result = await work(input as z.output<S>, { signal: request.signal, tell });
      return { content: [{ type: "text", text: typeof result === "string" ? result : JSON.stringify(result) }] };
    } catch (error) {
      return { isError: true, content: [{ type: "text", text: messageOf(error) }] };
    }
  });
}
