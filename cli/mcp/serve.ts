import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import { version } from "@/package.json";
import { stopOnSignal } from "../signals";
import { addBoardTools } from "./board-tools";
import { addListProvisions } from "./list-provisions";
import { addListTests } from "./list-tests";
import { LongTools } from "./long-tools";
import { addReadingTools } from "./reading-tools";
import { Session } from "./session";
import { addSubmitProposal } from "./submit-proposal";
import { addTryingTools } from "./trying-tools";
import { addVerdictTool } from "./verdict-tool";

const INSTRUCTIONS = `Onus shows whether this project meets its standards. You propose, execution decides, and a person approves.

To demonstrate provisions, a section at a time:
1. list_provisions shows what is open, and read_section gives the words with their tables and test vectors.
2. list_tests finds an existing test. Read it. If none asserts what the provision says, write one in the checkout.
3. try_binding runs it, and checks that it fails on hollowed source.
4. For each clause, write a counterexample from the provision's words and the source, without regard to the tests: a small edit that still builds, and breaks that clause. try_counterexample says whether the tests catch it. If it survives, strengthen the test.
5. submit_proposal, with many provisions at once. Then tell the person how to review it.
A sound test that fails has found a suspected violation. Submit it as it is, and do not weaken it.

To change the source: get_packet gives the provisions that govern a request, and get_verdict judges your edits.

You are judged by the tests and rules that the checkout had when this server started. Your edits to tests, manifests, onus.json and annotations count only once a person accepts them, which you cannot do and must not do for them.
A slow call may answer RUNNING, or time out. Its work goes on, and get_result waits for it.`;

export async function mcpCommand(given: unknown): Promise<void> {
  const { project } = z.object({ project: z.string() }).parse(given);
  const server = new McpServer({ name: "onus", version }, { instructions: INSTRUCTIONS });
  const [session, hungUp] = [new Session(project), new AbortController()];
  const closing = AbortSignal.any([stopOnSignal("INTERRUPTED"), hungUp.signal]);
  process.stdin.once("end", () => hungUp.abort("INTERRUPTED"));
  closing.addEventListener("abort", () => process.stdin.destroy());

  addReadingTools(server, session);
  addListProvisions(server, session);
  const long = new LongTools(server, closing, () => session.fingerprint());
  for (const add of [addListTests, addTryingTools, addSubmitProposal, addVerdictTool]) add(long, session);
  addBoardTools(server, project);
  await session.started;
  await server.connect(new StdioServerTransport());
}
