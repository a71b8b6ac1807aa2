import { z } from "zod";
import { startClause } from "@/server/audit/start";
import { InputError } from "@/server/platform/errors";
import { abridge } from "@/server/platform/words";
import { resultOf } from "@/server/runs/result";
import { submitRun, submitVerify, type Change } from "@/server/runs/submit";
import { howToReview, runForAgent } from "./agent-run";
import type { LongTools } from "./long-tools";
import { requestArgument } from "./reading-tools";
import type { Session } from "./session";

/** A whole standard's would fill an agent's context. Its start has the verdict, and its end the notes. */
const MAX_REPORT_CHARACTERS = 8000;

const verdictSchema = z.strictObject({
  request: requestArgument.optional(),
  patch: z.string().optional().describe("A unified diff to judge on top of the checkout"),
  ref: z.string().optional().describe("A branch or commit whose changes to judge"),
  standard: z.string().optional().describe("With no request: only this standard, where several are bound"),
  section: z.string().optional().describe("With no request: only this section"),
});

function changeOf({ request: text, patch, ref }: z.infer<typeof verdictSchema>): Change {
  if (patch !== undefined && ref !== undefined) throw new InputError("Give a patch or a ref, and not both.");
  if (!text && (patch ?? ref) !== undefined)
    throw new InputError("A patch or a ref needs the request that it answers.");
  if (patch !== undefined) return { kind: "patch", name: "agent.patch", bytes: Buffer.from(patch) };
  return ref === undefined ? { kind: "none" } : { kind: "ref", ref };
}

export function addVerdictTool(long: LongTools, session: Session): void {
  long.add(
    {
      name: "get_verdict",
      description:
        "Judge the checkout, or a patch or ref on top of it, by the tests and rules that it had when this server started. " +
        "Your own tests and rules become the run's proposal. Nothing is applied. " +
        "With no request, it judges every provision that the project declares or binds.",
      schema: verdictSchema,
    },
    async (input, work) => {
      const change = changeOf(input);
      const run = await runForAgent(session, work, (submission) =>
        input.request
          ? submitRun({ ...submission, request: input.request, change, useModel: false })
          : submitVerify({ ...submission, standardId: input.standard, section: input.section }),
      );
      const { runId, verdict, implementation, standards, regressions, alreadyFailing, ...result } = resultOf(run);
      const constraints = result.constraints.map(({ label, status, strength, nextStep, counterexamples }) => ({
        ...{ label, status, strength, next: nextStep?.text },
        counterexamples: counterexamples.map(({ outcome, ending, place }) =>
          outcome === "CAUGHT" ? { outcome } : { outcome, ending, diff: place?.diff },
        ),
      }));
      const proposal = result.proposal && {
        ...result.proposal,
        constraints: result.proposal.constraints.map(({ label, status, strength }) => ({ label, status, strength })),
        review: howToReview(run),
      };
      return {
        ...{ runId, verdict, judgedBy: run.order.start && startClause(run.order.start), implementation },
        report: abridge(result.report, MAX_REPORT_CHARACTERS),
        ...{ standards, constraints, regressions, alreadyFailing, proposal },
      };
    },
  );
}
