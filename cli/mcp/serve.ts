import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import { version } from "@/package.json";
import { addBoardTools } from "./board-tools";
import { addComplianceTools } from "./compliance-tools";

export async function mcpCommand(given: unknown): Promise<void> {
  const { project } = z.object({ project: z.string() }).parse(given);
  const server = new McpServer({ name: "onus", version });
  await addComplianceTools(server, project);
  addBoardTools(server, project);
  await server.connect(new StdioServerTransport());
}
