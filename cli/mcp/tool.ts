import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { z } from "zod";
import { messageOf } from "@/server/platform/errors";

interface Definition<S extends z.ZodObject> {
  name: string;
  description: string;
  schema: S;
  /** False for a tool that records a run. */
  readOnly: boolean;
}

/** `work` returns JSON. Its signal aborts as a cancellation when the client gives up. */
export function addTool<S extends z.ZodObject>(
  server: McpServer,
  { name, description, schema, readOnly }: Definition<S>,
  work: (input: z.output<S>, signal: AbortSignal) => Promise<unknown>,
): void {
  const inputSchema: z.ZodObject = schema;
  const annotations = { readOnlyHint: readOnly, destructiveHint: false };
  server.registerTool(name, { description, inputSchema, annotations }, async (input, { signal }) => {
    const stop = new AbortController();
    signal.addEventListener("abort", () => stop.abort("CANCELLED"));
    try {
      const result = await work(input as z.output<S>, stop.signal);
      return { content: [{ type: "text", text: JSON.stringify(result, null, 1) }] };
    } catch (error) {
      return { isError: true, content: [{ type: "text", text: messageOf(error) }] };
    }
  });
}
