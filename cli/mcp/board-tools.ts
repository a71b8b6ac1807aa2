import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { query } from "@/server/boards/engine/next";
import { boardStatus } from "@/server/boards/engine/status";
import { addTool } from "./tool";

const mission = z.string().describe("A mission's slug: the name of its folder in kitty-specs/");

export function addBoardTools(server: McpServer, root: string): void {
  addTool(
    server,
    {
      name: "board_query",
      description:
        "The step and work package that a Spec Kitty mission needs next, or why it is blocked and how to recover.",
      schema: z.strictObject({
        mission,
        agent: z.string().optional().describe("Your name, so that your own work is resumed first"),
      }),
      readOnly: true,
    },
    (input) => query({ root, slug: input.mission, agent: input.agent }),
  );
  addTool(
    server,
    {
      name: "board_status",
      description:
        "The lanes and next step of every Spec Kitty mission. For one mission, also who holds each package and what it waits for.",
      schema: z.strictObject({ mission: mission.optional() }),
      readOnly: true,
    },
    (input) => boardStatus(root, input.mission),
  );
}
