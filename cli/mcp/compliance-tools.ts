import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { standardById } from "@/server/engine/packet/choose-standard";
import { packetText } from "@/server/engine/packet/packet-text";
import { InputError, messageOf } from "@/server/platform/errors";
import { folderInRepository } from "@/server/platform/git/repository";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { readGoverning } from "@/server/projects/governing";
import { loadProjectToJudge, type LoadedProject } from "@/server/projects/load-project";
import { projectAt } from "@/server/projects/projects";
import { previewRequest } from "@/server/runs/preview";
import { resultOf } from "@/server/runs/result";
import { runToEnd } from "@/server/runs/run-to-end";
import { submitRun, submitVerify, type Change } from "@/server/runs/submit";
import { excerptOf } from "@/server/standards/provision-ref";
import { searchProvisions } from "@/server/standards/search";
import { addTool } from "./tool";

/** An agent can edit the checkout, so it could bind, waive or dismiss by editing its settings. That is refused. */
async function pinProject(folder: string, actor: string): Promise<() => Promise<LoadedProject>> {
  const settings = async (): Promise<string> => (await readGoverning((await folderInRepository(folder)).path)).digest;
  const atStart = await settings().catch(messageOf);
  return async () => {
    if ((await settings()) !== atStart) {
      throw new InputError(
        `A correction or ${CONFIG_FILE} has changed since this server started, and an agent cannot bind, declare or waive. ` +
          "Undo that edit, or ask a person to review it and restart the server.",
      );
    }
    return loadProjectToJudge(await projectAt(folder), actor);
  };
}

const request = z.string().describe('A request for a change, such as "Make the encoder comply with section 5.5"');

const verdictSchema = z.strictObject({
  request: request.optional(),
  patch: z.string().optional().describe("A unified diff to judge on top of the checkout"),
  ref: z.string().optional().describe("A branch or commit whose changes to judge"),
  standard: z.string().optional().describe("With no request: only this standard, where several are bound"),
});

function changeOf({ request: text, patch, ref }: z.infer<typeof verdictSchema>): Change {
  if (patch !== undefined && ref !== undefined) throw new InputError("Give a patch or a ref, and not both.");
  if (!text && (patch ?? ref) !== undefined)
    throw new InputError("A patch or a ref needs the request that it answers.");
  if (patch !== undefined) return { kind: "patch", name: "agent.patch", bytes: Buffer.from(patch) };
  return ref === undefined ? { kind: "none" } : { kind: "ref", ref };
}

export async function addComplianceTools(server: McpServer, folder: string): Promise<void> {
  const actor = `an agent of ${localActor()}`;
  const project = await pinProject(folder, actor);

  addTool(
    server,
    {
      name: "standard_search",
      description: "Find provisions of the project's standards by keywords, by label or by section.",
      schema: z.strictObject({
        query: z.string().max(1000),
        standard: z.string().optional().describe("A standard's id; by default, all that the project binds"),
        limit: z.int().min(1).max(100).default(10),
      }),
      readOnly: true,
    },
    async ({ query, standard, limit }) => {
      const { standards } = await project();
      const searched = standard === undefined && standards.length > 0 ? standards : [standardById(standard, standards)];
      return searched.flatMap((each) => searchProvisions(each, query, limit).map((found) => excerptOf(each, found)));
    },
  );

  addTool(
    server,
    {
      name: "get_packet",
      description: "Get the constraints that a request would be judged on. It must name provisions or sections.",
      schema: z.strictObject({ request }),
      readOnly: true,
    },
    async (input) => {
      const { set, suggestions, problem, ...preview } = await previewRequest(await project(), input.request, actor);
      if (problem) throw new InputError(problem);
      const packet = set && { setId: set.setId, coverage: set.coverage, packet: packetText(set) };
      return { class: preview.class, reason: preview.reason, ...packet, suggestions };
    },
  );

  addTool(
    server,
    {
      name: "get_verdict",
      description:
        "Judge the checkout, or a patch or ref on top of it, by the project's own checks. Nothing is applied. " +
        "With no request, it judges every provision that the project declares or binds.",
      schema: verdictSchema,
      readOnly: false,
    },
    async (input, signal) => {
      const change = changeOf(input);
      const submission = { project: await project(), actor, owner: THIS_PROCESS };
      const id = await (input.request
        ? submitRun({ ...submission, request: input.request, change, useModel: false })
        : submitVerify({ ...submission, standardId: input.standard }));
      const { runId, verdict, implementation, report, regressions, ...result } = resultOf(await runToEnd(id, signal));
      const constraints = result.constraints.map(({ label, status, strength, counterexamples }) => ({
        ...{ label, status, strength },
        counterexamples: counterexamples.map(({ outcome, ending, place }) => ({ outcome, ending, diff: place?.diff })),
      }));
      const { standards, alreadyFailing, proposal } = result;
      return { runId, verdict, implementation, report, standards, constraints, regressions, alreadyFailing, proposal };
    },
  );
}
